package dev.nixie.source.kafka;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Where a record lies in its topic. A letter's id is `PARTITION:OFFSET`.
record Position(int partition, long offset) implements Comparable<Position> {
  private static final Pattern ID = Pattern.compile("(0|[1-9]\\d{0,8}):(0|[1-9]\\d{0,17})");

  static Position of(ConsumerRecord<?, ?> record) {
    return new Position(record.partition(), record.offset());
  }

  /// Null for any other spelling, so that one record never has two ids.
  static @Nullable Position parse(String id) {
    Matcher parts = ID.matcher(id);
    return parts.matches()
        ? new Position(Integer.parseInt(parts.group(1)), Long.parseLong(parts.group(2)))
        : null;
  }

  @Override
  public int compareTo(Position other) {
    return partition == other.partition
        ? Long.compare(offset, other.offset)
        : Integer.compare(partition, other.partition);
  }

  @Override
  public String toString() {
    return partition + ":" + offset;
  }
}
