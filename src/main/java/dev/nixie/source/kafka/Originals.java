package dev.nixie.source.kafka;

import dev.nixie.problem.Problem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// The records that dead letters only refer to, read from their own topics many at a time.
final class Originals {
  private final Cluster cluster;
  private final Map<Topic, Set<Position>> expected = new HashMap<>();
  private final Map<Topic, Map<Position, ConsumerRecord<byte[], byte[]>>> found = new HashMap<>();
  private final Map<Topic, Problem> unreadable = new HashMap<>();

  Originals(Cluster cluster) {
    this.cluster = cluster;
  }

  void expect(Topic topic, Position at) {
    if (at.partition() >= 0 && at.offset() >= 0) {
      expected.computeIfAbsent(topic, _ -> new HashSet<>()).add(at);
    }
  }

  /// One that was expected. Null where it is no longer there.
  @Nullable ConsumerRecord<byte[], byte[]> get(Topic topic, Position at) {
    if (unreadable.containsKey(topic)) {
      throw unreadable.get(topic);
    }
    try {
      return found.computeIfAbsent(topic, this::read).get(at);
    } catch (Problem e) {
      unreadable.put(topic, e);
      throw e;
    }
  }

  private Map<Position, ConsumerRecord<byte[], byte[]>> read(Topic topic) {
    var records = new HashMap<Position, ConsumerRecord<byte[], byte[]>>();
    var picker = new Picker(cluster, topic, expected.getOrDefault(topic, Set.of()));
    for (var some = picker.next(); !some.isEmpty(); some = picker.next()) {
      some.forEach(record -> records.put(Position.of(record), record));
    }
    return records;
  }
}
