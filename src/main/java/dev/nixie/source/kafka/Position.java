package dev.nixie.source.kafka;

import dev.nixie.wording.Words;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Where a record lies in its topic. A letter's id is `PARTITION:OFFSET`.
record Position(int partition, long offset) implements Comparable<Position> {

  static Position of(ConsumerRecord<?, ?> record) {
    return new Position(record.partition(), record.offset());
  }

  /// Null for any other spelling, so that one record never has two ids.
  static @Nullable Position parse(String id) {
    int colon = id.indexOf(':');
    long partition = number(id, 0, colon, 9);
    long offset = number(id, colon + 1, id.length(), 18);
    return partition < 0 || offset < 0 ? null : new Position((int) partition, offset);
  }

  /// Negative unless it is plain digits, with no zero in front.
  private static long number(String text, int from, int to, int most) {
    return to <= from || to - from > most || (to - from > 1 && text.charAt(from) == '0')
        ? -1
        : Words.wholeNumber(text.substring(from, to));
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
