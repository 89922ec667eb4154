package dev.nixie.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import it.unimi.dsi.fastutil.HashCommon;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.zip.CRC32C;

/// The facts of every letter, in plain arrays: about 100 bytes a row, and no object.
///
/// Rows are only ever added. One thread adds while others read the rows that their [Board] covers.
final class Columns {
  static final long NO_TIME = Long.MIN_VALUE;

  private static final int MASK = Page.ROWS - 1;
  private static final int MAX_ROWS = 30_000_000;
  private static final int ROW_MASK = (1 << 25) - 1;

  private final Shapes shapes = new Shapes();
  private volatile Page[] pages = new Page[0];

  /// Open addressing by id. A slot holds 7 bits of the hash above the row plus one.
  private volatile int[] slots = new int[1 << 10];

  private int size;

  int size() {
    return size;
  }

  /// For the adding thread. Readers use their board's copy.
  List<Shape> shapes() {
    return shapes.all();
  }

  int add(Origin origin, Letter letter) {
    int row = size;
    if (row == MAX_ROWS) {
      throw new Problem(
          "There are more than %s letters, which is Nixie's limit. Narrow the source's `dead`."
              .formatted(Words.number(MAX_ROWS)));
    }
    Facts facts = letter.facts();
    // Before anything is written, as it may refuse.
    Shapes.Coded coded = shapes.code(origin, facts);
    if ((row & MASK) == 0) {
      int expected = row == 0 ? 1 << 12 : page(row - 1).bytesUsed() + (1 << 12);
      Page[] more = Arrays.copyOf(pages, pages.length + 1);
      more[more.length - 1] = new Page(expected);
      pages = more;
    }
    Page page = page(row);
    int slot = row & MASK;
    byte[] id = letter.id().getBytes(UTF_8);
    Shape shape = shapes().get(coded.shape());
    page.write(
        slot,
        id,
        facts.key().getBytes(UTF_8),
        facts.recipient().getBytes(UTF_8),
        (shape.amountPrefix() == null ? facts.amount() : "").getBytes(UTF_8),
        letter.version().getBytes(UTF_8),
        (shape.folded() ? facts.reasonOrNone() : "").getBytes(UTF_8));
    page.time[slot] = facts.time() == null ? NO_TIME : facts.time().toEpochMilli();
    page.steps[slot] = coded.steps();
    page.shape[slot] = coded.shape();
    remember(row, hash(id));
    size++;
    return row;
  }

  /// The row with this id that passes the test, or -1. Several rows can have one id.
  int find(String id, IntPredicate test) {
    byte[] bytes = id.getBytes(UTF_8);
    int hash = hash(bytes);
    int[] table = slots;
    for (int at = hash & (table.length - 1); table[at] != 0; at = (at + 1) & (table.length - 1)) {
      int row = (table[at] & ROW_MASK) - 1;
      if ((table[at] & ~ROW_MASK) == (hash & ~ROW_MASK)
          && test.test(row)
          && page(row).equals(row & MASK, Page.Text.ID, bytes)) {
        return row;
      }
    }
    return -1;
  }

  int shape(int row) {
    return page(row).shape[row & MASK];
  }

  /// Epoch milliseconds, or [#NO_TIME].
  long time(int row) {
    return page(row).time[row & MASK];
  }

  /// Its amount, in its shape's steps.
  long steps(int row) {
    return page(row).steps[row & MASK];
  }

  String text(int row, Page.Text field) {
    return page(row).text(row & MASK, field);
  }

  long sortKey(int row, Page.Text field, int depth) {
    return page(row).sortKey(row & MASK, field, depth);
  }

  /// Its own, also where its shape stands for many.
  String reason(int row, Shape shape) {
    return shape.folded() ? text(row, Page.Text.REASON) : shape.reason();
  }

  Letter letter(int row, Shape shape) {
    String reason = reason(row, shape);
    return new Letter(
        text(row, Page.Text.ID),
        text(row, Page.Text.VERSION),
        new Facts(
            text(row, Page.Text.KEY),
            reason.equals(Facts.NO_REASON) ? "" : reason,
            shape.attempts(),
            time(row) == NO_TIME ? null : Instant.ofEpochMilli(time(row)),
            shape.kind(),
            text(row, Page.Text.RECIPIENT),
            shape.amountPrefix() == null || shape.step() == null
                ? text(row, Page.Text.AMOUNT)
                : shape.amountPrefix()
                    + BigDecimal.valueOf(steps(row), shape.step().value().scale())),
        null);
  }

  Page page(int row) {
    return pages[row >>> Page.BITS];
  }

  private void remember(int row, int hash) {

    page(row).hash[row & MASK] = hash;
    if (row < slots.length / 3 * 2) {
      insert(slots, row);
      return;
    }
    int[] larger = new int[slots.length * 2];
    for (int each = 0; each <= row; each++) {
      insert(larger, each);
    }
    slots = larger;
  }

  private void insert(int[] table, int row) {
    int hash = page(row).hash[row & MASK];
    int at = hash & (table.length - 1);
    while (table[at] != 0) {
      at = (at + 1) & (table.length - 1);
    }
    table[at] = (hash & ~ROW_MASK) | (row + 1);
  }

  private static int hash(byte[] id) {
    var crc = new CRC32C();
    crc.update(id);
    return HashCommon.murmurHash3((int) crc.getValue());
  }
}
