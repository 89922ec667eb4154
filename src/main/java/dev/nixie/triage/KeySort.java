package dev.nixie.triage;

import java.util.Arrays;

/// Sorts rows together with their keys. It is stable, so rows that tie stay in the order in which
/// they were read, and later passes over them stay kind to the cache.
final class KeySort {
  private static final int BITS = 11;
  private static final int SMALL = 96;

  private KeySort() {}

  static void sort(long[] keys, int[] rows, int from, int to) {
    if (to - from <= SMALL) {
      insert(keys, rows, from, to);
      return;
    }
    long differing = 0;
    for (int i = from; i < to; i++) {
      differing |= keys[i] ^ keys[from];
    }
    if (differing == 0) {
      return;
    }
    long[] spareKeys = new long[to - from];
    int[] spareRows = new int[to - from];
    int width = to - from > 1 << BITS ? BITS : Byte.SIZE;
    int[] next = new int[(1 << width) + 1];
    int mask = (1 << width) - 1;
    // Least significant digit first, leaping over the bits in which no two keys differ.
    while (differing != 0) {
      int shift = Long.numberOfTrailingZeros(differing);
      differing &= ~((long) mask << shift);
      Arrays.fill(next, 0);
      for (int i = from; i < to; i++) {
        next[((int) ((keys[i] ^ Long.MIN_VALUE) >>> shift) & mask) + 1]++;
      }
      for (int digit = 1; digit < next.length; digit++) {
        next[digit] += next[digit - 1];
      }
      for (int i = from; i < to; i++) {
        int at = next[(int) ((keys[i] ^ Long.MIN_VALUE) >>> shift) & mask]++;
        spareKeys[at] = keys[i];
        spareRows[at] = rows[i];
      }
      System.arraycopy(spareKeys, 0, keys, from, to - from);
      System.arraycopy(spareRows, 0, rows, from, to - from);
    }
  }

  private static void insert(long[] keys, int[] rows, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long key = keys[i];
      int row = rows[i];
      int at = i;
      for (; at > from && keys[at - 1] > key; at--) {
        keys[at] = keys[at - 1];
        rows[at] = rows[at - 1];
      }
      keys[at] = key;
      rows[at] = row;
    }
  }
}
