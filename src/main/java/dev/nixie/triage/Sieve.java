package dev.nixie.triage;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A selection as a test of rows, a page at a time. Every click runs it over all of them.
final class Sieve {
  private final boolean[] shapes;
  private final Set<State> states;
  private final long from;
  private final long until;

  /// @param shapes by number, whether each is wanted
  /// @param until exclusive
  Sieve(boolean[] shapes, Set<State> states, long from, long until) {
    this.shapes = shapes;
    this.states = states;
    this.from = from;
    this.until = until;
  }

  /// Sets the bit of each row from `first` up to `end` that passes. They are of one page.
  @SuppressWarnings("ReferenceEquality") // Standings are interned, and neighbours mostly share one.
  void sift(Page page, @Nullable Standing[] standings, int first, int end, long[] bits) {
    Standing last = null;
    boolean wanted = false;
    for (int row = first; row < end; row++) {
      int slot = row & (Page.ROWS - 1);
      if (standings[slot] != last) {
        last = standings[slot];
        wanted = last != null && states.contains(last.state());
      }
      long time = page.time[slot];
      if (wanted && time >= from && time < until) {
        bits[row >>> 6] |= (shapes[page.shape[slot]] ? 1L : 0) << row;
      }
    }
  }
}
