package dev.nixie.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/// The columns of some thousands of rows. Text lies end to end in one array, as UTF-8.
final class Page {
  static final int BITS = 12;
  static final int ROWS = 1 << BITS;

  /// The text fields of a row, in the order in which they are stored.
  enum Text {
    ID,
    KEY,
    RECIPIENT,
    AMOUNT,
    VERSION,
    REASON
  }

  private static final Text[] FIELDS = Text.values();

  /// A field is stored behind its length: one byte, or this and then four.
  private static final int LONG = 0xff;

  final int[] shape = new int[ROWS];
  final long[] time = new long[ROWS];
  final long[] steps = new long[ROWS];
  final int[] hash = new int[ROWS];
  private final int[] start = new int[ROWS];

  /// Replaced when it grows, while other threads read the rows that are already there.
  private volatile byte[] text;

  private int used;

  Page(int expectedBytes) {
    text = new byte[expectedBytes];
  }

  int bytesUsed() {
    return used;
  }

  /// @param fields one per [Text]
  void write(int slot, byte[]... fields) {
    int needed = used;
    for (byte[] field : fields) {
      needed += field.length + 1 + Integer.BYTES;
    }
    byte[] out = needed > text.length ? Arrays.copyOf(text, needed + needed / 2) : text;
    start[slot] = used;
    for (byte[] field : fields) {
      out[used++] = (byte) Math.min(field.length, LONG);
      if (field.length >= LONG) {
        ByteBuffer.wrap(out).putInt(used, field.length);
        used += Integer.BYTES;
      }
      System.arraycopy(field, 0, out, used, field.length);
      used += field.length;
    }
    boolean wasteful = slot == ROWS - 1 && out.length > used + used / 20;
    text = wasteful ? Arrays.copyOf(out, used) : out;
  }

  String text(int slot, Text field) {
    long span = span(slot, field);
    return new String(text, from(span), length(span), UTF_8);
  }

  boolean equals(int slot, Text field, byte[] other) {
    long span = span(slot, field);
    return Arrays.equals(text, from(span), from(span) + length(span), other, 0, other.length);
  }

  /// Seven bytes of the field from `7 * depth` on, then how many there were. Comparing these as
  /// numbers compares the text; a low byte under 8 means that it has ended.
  long sortKey(int slot, Text field, int depth) {
    long span = span(slot, field);
    byte[] bytes = text;
    int at = from(span) + 7 * depth;
    int left = length(span) - 7 * depth;
    long key = 0;
    for (int i = 0; i < 7; i++) {
      key = (key << 8) | (i < left ? bytes[at + i] & 0xff : 0);
    }
    return ((key << 8) | Math.clamp(left, 0, 8)) ^ Long.MIN_VALUE;
  }

  /// Offset and length in one number.
  private long span(int slot, Text field) {
    byte[] bytes = text;
    int at = start[slot];
    for (Text each : FIELDS) {
      int length = bytes[at++] & 0xff;
      if (length == LONG) {
        length = ByteBuffer.wrap(bytes).getInt(at);
        at += Integer.BYTES;
      }
      if (each == field) {
        return ((long) at << 32) | length;
      }
      at += length;
    }
    throw new AssertionError(field);
  }

  private static int from(long span) {
    return (int) (span >>> 32);
  }

  private static int length(long span) {
    return (int) span;
  }
}
