package dev.nixie.source.kafka;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// An offset for each partition of a topic. One that is not given is 0.
record Offsets(List<Long> all) {
  static final Offsets NONE = new Offsets(List.of());

  static Offsets of(int partitions, IntToLongFunction offset) {
    return new Offsets(IntStream.range(0, partitions).mapToLong(offset).boxed().toList());
  }

  static Offsets parse(String text) {
    return text.isEmpty()
        ? NONE
        : new Offsets(Stream.of(text.split(",", -1)).map(Long::valueOf).toList());
  }

  int partitions() {
    return all.size();
  }

  long get(int partition) {
    return partition < all.size() ? all.get(partition) : 0;
  }

  /// Whether the record lies before its partition's offset.
  boolean isPast(Position record) {
    return record.offset() < get(record.partition());
  }

  long sum() {
    return all.stream().mapToLong(Long::longValue).sum();
  }

  Offsets combine(Offsets other, LongBinaryOperator pick) {
    return of(
        Math.max(partitions(), other.partitions()), at -> pick.applyAsLong(get(at), other.get(at)));
  }

  @Override
  public String toString() {
    return all.stream().map(Object::toString).collect(joining(","));
  }
}
