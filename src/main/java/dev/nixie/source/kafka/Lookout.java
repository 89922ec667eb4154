package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Watches one topic for records that bear certain signs. It reads each stretch of the topic once,
/// unless a new watcher begins further back.
final class Lookout {
  /// One who waits for records with any of these signs, at or beyond `from`.
  record Watcher(String id, List<String> signs, Offsets from) {}

  private final Cluster cluster;
  private final Function<ConsumerRecord<byte[], byte[]>, String> signOf;
  private final Map<String, List<Watcher>> bySign = new HashMap<>();
  private final Map<Watcher, SortedSet<Position>> found = new HashMap<>();
  private @Nullable Offsets readTo;

  Lookout(Cluster cluster, Function<ConsumerRecord<byte[], byte[]>, String> signOf) {
    this.cluster = cluster;
    this.signOf = signOf;
  }

  /// The records that each has been waiting for, by the watcher's id.
  synchronized Map<String, List<Position>> look(Topic topic, List<Watcher> watchers) {
    Offsets ends = cluster.ends(topic);
    Offsets from = requireNonNullElse(readTo, ends);
    Offsets last = null;
    for (Watcher watcher : watchers) {
      if (found.putIfAbsent(watcher, new TreeSet<>()) == null) {
        watcher
            .signs()
            .forEach(sign -> bySign.computeIfAbsent(sign, _ -> new ArrayList<>(1)).add(watcher));
        from = watcher.from().equals(last) ? from : from.combine(watcher.from(), Math::min);
        last = watcher.from();
      }
    }
    // Set first, so that a read which fails is made again.
    readTo = from;
    cluster.records().read(topic, from, ends, this::sight);
    readTo = ends;
    var answer = new HashMap<String, List<Position>>();
    watchers.forEach(
        watcher -> answer.put(watcher.id(), List.copyOf(requireNonNull(found.get(watcher)))));
    return answer;
  }

  private boolean sight(ConsumerRecord<byte[], byte[]> record) {
    Position at = Position.of(record);
    for (Watcher watcher : bySign.getOrDefault(signOf.apply(record), List.of())) {
      if (!watcher.from().isPast(at)) {
        requireNonNull(found.get(watcher)).add(at);
      }
    }
    return true;
  }
}
