package dev.nixie.triage;

import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import java.util.Objects;
import java.util.function.IntPredicate;

/// Some rows of an order, at one bit for each, so that a view of a million needs no array of its
/// own.
final class Subset {
  private final int[] order;
  private final long[] chosen;

  /// How many are chosen before each word, and in all.
  private final int[] before;

  Subset(int[] order, IntPredicate wanted) {
    this.order = order;
    this.chosen = new long[(order.length + 63) / 64];
    this.before = new int[chosen.length + 1];
    for (int at = 0; at < order.length; at++) {
      chosen[at >>> 6] |= wanted.test(order[at]) ? 1L << at : 0;
    }
    for (int word = 0; word < chosen.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(chosen[word]);
    }
  }

  static Subset all(int[] rows) {
    return new Subset(rows, _ -> true);
  }

  int size() {
    return before[chosen.length];
  }

  int row(int position) {
    Objects.checkIndex(position, size());
    int low = 0;
    int high = chosen.length - 1;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (before[middle + 1] <= position) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    long bits = chosen[low];
    for (int skip = position - before[low]; skip > 0; skip--) {
      bits &= bits - 1;
    }
    return order[low * 64 + Long.numberOfTrailingZeros(bits)];
  }

  /// Tells of each position and its row, in order.
  void forEach(IntIntBiConsumer visitor) {
    int position = 0;
    for (int word = 0; word < chosen.length; word++) {
      for (long bits = chosen[word]; bits != 0; bits &= bits - 1) {
        visitor.accept(position++, order[word * 64 + Long.numberOfTrailingZeros(bits)]);
      }
    }
  }
}
