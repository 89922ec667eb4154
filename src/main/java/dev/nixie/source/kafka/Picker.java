package dev.nixie.source.kafka;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Reads chosen records of a topic, a bounded number of bytes at a time.
final class Picker {
  private static final int MAX_BYTES = 16 << 20;

  /// Taken for a record's size until some have been read.
  private static final int USUAL_BYTES = 500;

  private final Cluster cluster;
  private final Topic topic;
  private final NavigableSet<Position> wanted;
  private @Nullable Offsets ends;
  private long bytes;
  private long allBytes = USUAL_BYTES;
  private long allRecords = 1;

  Picker(Cluster cluster, Topic topic, Collection<Position> wanted) {
    this.cluster = cluster;
    this.topic = topic;
    this.wanted = new TreeSet<>(wanted);
  }

  /// In the order of each partition. Empty when no more can be found.
  List<ConsumerRecord<byte[], byte[]>> next() {
    var found = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    if (ends == null && !wanted.isEmpty()) {
      Offsets starts = cluster.starts(topic);
      Offsets known = cluster.ends(topic);
      wanted.removeIf(at -> starts.isPast(at) || !known.isPast(at));
      ends = known;
    }
    bytes = 0;
    while (!wanted.isEmpty() && bytes < MAX_BYTES) {
      readStretch(found);
    }
    return found;
  }

  /// Reads, in each partition, the first run of wanted records that lie near each other.
  private void readStretch(List<ConsumerRecord<byte[], byte[]>> found) {
    // Reading over a gap that one fetch covers saves a request, and over a longer one costs more.
    long near = Cluster.PICK_FETCH * allRecords / Math.max(1, allBytes);
    long[] from = new long[topic.partitions()];
    long[] to = new long[topic.partitions()];
    for (int partition = 0; partition < from.length; partition++) {
      for (Position at :
          wanted.subSet(new Position(partition, 0), new Position(partition + 1, 0))) {
        if (to[partition] == 0) {
          from[partition] = at.offset();
        } else if (at.offset() > to[partition] + near) {
          break;
        }
        to[partition] = at.offset() + 1;
      }
    }
    Offsets end = Offsets.of(to.length, at -> to[at]);
    boolean all =
        cluster
            .picks()
            .read(
                topic,
                Offsets.of(from.length, at -> from[at]),
                end,
                record -> {
                  if (wanted.remove(Position.of(record))) {
                    found.add(record);
                    long size = size(record);
                    bytes += size;
                    allBytes += size;
                    allRecords++;
                  }
                  return bytes < MAX_BYTES;
                });
    if (all) {
      // What did not come is a marker, was aborted, or has been compacted away.
      wanted.removeIf(end::isPast);
    }
  }

  private static long size(ConsumerRecord<byte[], byte[]> record) {
    long size = (long) record.serializedKeySize() + record.serializedValueSize();
    for (org.apache.kafka.common.header.Header header : record.headers().toArray()) {
      size += header.value() == null ? 0 : header.value().length;
    }
    return size;
  }
}
