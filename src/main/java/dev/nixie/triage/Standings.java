package dev.nixie.triage;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// A standing for each row; null for a row that has been replaced. A snapshot shares every page
/// that has not been written since, so taking one costs next to nothing.
final class Standings {
  private static final int MASK = Page.ROWS - 1;

  private @Nullable Standing[][] pages;

  /// The pages that no snapshot can see.
  private final BitSet own = new BitSet();

  Standings() {
    this(new Standing[0][]);
  }

  private Standings(@Nullable Standing[][] pages) {
    this.pages = pages;
  }

  @Nullable Standing get(int row) {
    return pages[row >>> Page.BITS][row & MASK];
  }

  /// Those of the page that holds this row. For reading only.
  @Nullable Standing[] page(int row) {
    return pages[row >>> Page.BITS];
  }

  /// A new row must be the next one.
  void set(int row, @Nullable Standing standing) {
    int page = row >>> Page.BITS;
    if (page == pages.length) {
      pages = Arrays.copyOf(pages, page + 1);
      pages[page] = new Standing[Page.ROWS];
    } else if (!own.get(page)) {
      pages[page] = pages[page].clone();
    }
    own.set(page);
    pages[page][row & MASK] = standing;
  }

  Standings snapshot() {
    own.clear();
    return new Standings(pages.clone());
  }
}
