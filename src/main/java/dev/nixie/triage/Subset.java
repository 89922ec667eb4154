package dev.nixie.triage;

import it.unimi.dsi.fastutil.ints.IntIntBiConsumer;
import java.util.BitSet;
import java.util.Objects;

/// Some rows of an order, at one bit for each, so that a view of a million needs no array of its
/// own.
final class Subset {
  private final int[] order;
  private final long[] chosen;

  /// How many are chosen before each word, and in all.
  private final int[] before;

  /// @param wanted by row
  Subset(int[] order, BitSet wanted) {
    this(order, chosen(order, wanted.toLongArray()));
  }

  private Subset(int[] order, long[] chosen) {
    this.order = order;
    this.chosen = chosen;
    this.before = new int[chosen.length + 1];

    for (int word = 0; word < chosen.length; word++) {
      before[word + 1] = before[word] + Long.bitCount(chosen[word]);
    }
  }

  static Subset all(int[] rows) {
    var every = new BitSet();
    every.set(0, rows.length);
    return new Subset(rows, every.toLongArray());
  }

  /// With no branch on a row's bit, which nothing could predict.
  private static long[] chosen(int[] order, long[] wanted) {
    long[] chosen = new long[(order.length + 63) / 64];
    for (int at = 0; at < order.length; at++) {
      int word = order[at] >>> 6;
      chosen[at >>> 6] |= word < wanted.length ? ((wanted[word] >>> order[at]) & 1) << at : 0;
    }
    return chosen;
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
