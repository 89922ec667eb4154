package dev.nixie.source.kafka;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Recent;
import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// An offset for each partition of a topic. One that is not given is 0.
final class Offsets {
  static final Offsets NONE = new Offsets(new long[0]);

  /// Every ticket of a batch holds the same.
  private static final Recent<String, Offsets> PARSED = new Recent<>(10, Offsets::read);

  private final long[] all;

  /// Kept, since every ticket of a batch holds the same.
  private @Nullable String text;

  private Offsets(long[] all) {
    this.all = all;
  }

  static Offsets of(int partitions, IntToLongFunction offset) {
    return new Offsets(IntStream.range(0, partitions).mapToLong(offset).toArray());
  }

  static Offsets parse(String text) {
    return PARSED.get(text);
  }

  private static Offsets read(String text) {
    return text.isEmpty()
        ? NONE
        : new Offsets(Stream.of(text.split(",", -1)).mapToLong(Long::parseLong).toArray());
  }

  int partitions() {
    return all.length;
  }

  long get(int partition) {
    return partition < all.length ? all[partition] : 0;
  }

  /// Whether the record lies before its partition's offset.
  boolean isPast(Position record) {
    return record.offset() < get(record.partition());
  }

  /// Whether a record can lie from here up to `ends`.
  boolean isBefore(Offsets ends) {
    for (int partition = 0; partition < ends.partitions(); partition++) {
      if (get(partition) < ends.get(partition)) {
        return true;
      }
    }
    return false;
  }

  long sum() {
    return LongStream.of(all).sum();
  }

  Offsets combine(Offsets other, LongBinaryOperator pick) {
    return of(
        Math.max(partitions(), other.partitions()), at -> pick.applyAsLong(get(at), other.get(at)));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Offsets that && Arrays.equals(all, that.all);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(all);
  }

  @Override
  public String toString() {
    String known = text;
    if (known == null) {
      known = LongStream.of(all).mapToObj(Long::toString).collect(joining(","));
      text = known;
    }
    return known;
  }
}
