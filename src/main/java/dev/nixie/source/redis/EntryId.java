package dev.nixie.source.redis;

import java.util.function.Predicate;
import java.util.regex.Pattern;

/// An entry's place in its stream, `MILLIS-SEQUENCE`. Both parts are unsigned.
record EntryId(long millis, long sequence) implements Comparable<EntryId> {
  static final EntryId START = new EntryId(0, 0);
  private static final Predicate<String> SPELLED =
      Pattern.compile("(0|[1-9]\\d{0,18})-(0|[1-9]\\d{0,18})").asMatchPredicate();

  /// Redis takes other spellings too, but one entry must never have two ids.
  static boolean isOne(String text) {
    return SPELLED.test(text);
  }

  static EntryId of(String text) {
    int dash = text.indexOf('-');
    return new EntryId(
        Long.parseUnsignedLong(text, 0, dash, 10),
        Long.parseUnsignedLong(text, dash + 1, text.length(), 10));
  }

  boolean isBefore(EntryId other) {
    return compareTo(other) < 0;
  }

  @Override
  public int compareTo(EntryId other) {
    return millis == other.millis
        ? Long.compareUnsigned(sequence, other.sequence)
        : Long.compareUnsigned(millis, other.millis);
  }

  @Override
  public String toString() {
    return Long.toUnsignedString(millis) + "-" + Long.toUnsignedString(sequence);
  }
}
