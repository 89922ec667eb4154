package dev.nixie.source.kafka;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Watches one topic for the records that bear a sign of a letter's copy. It remembers how far it
/// has read for each letter, and works a letter's signs out only when there are new records.
final class Lookout {
  /// Records are matched this many at a time, or as many as there are letters if that is more. Time
  /// and memory then grow with the sum of the two, and not their product.
  private static final int LEAST_STRETCH = 4_096;

  /// What to look for.
  ///
  /// @param signs of a letter's copy, by the letter's id and ticket
  /// @param from where a record with one of them begins to count
  record Brief(BiFunction<String, Ticket, List<String>> signs, Function<Ticket, Offsets> from) {}

  private static final class Watch {
    final String id;
    final Ticket ticket;
    Offsets readTo;
    @Nullable SortedSet<Position> found;

    Watch(String id, Ticket ticket, Offsets from) {
      this.id = id;
      this.ticket = ticket;
      this.readTo = from;
    }

    void add(Position record) {
      found = found == null ? new TreeSet<>() : found;
      found.add(record);
    }
  }

  private final Cluster cluster;
  private final Function<ConsumerRecord<byte[], byte[]>, String> signOf;
  private final Map<String, Watch> watches = new HashMap<>();
  private int unmatched;

  Lookout(Cluster cluster, Function<ConsumerRecord<byte[], byte[]>, String> signOf) {
    this.cluster = cluster;
    this.signOf = signOf;
  }

  /// By id, the records of those letters that have any, in order.
  synchronized Map<String, List<Position>> look(
      Topic topic, Map<String, Ticket> tickets, Brief brief) {
    Offsets ends = cluster.ends(topic);
    var all = new ArrayList<Watch>(tickets.size());
    tickets.forEach((id, ticket) ->
        all.add(
            watches.compute(
                id,
                (_, known) ->
                    known != null && known.ticket.equals(ticket)
                        ? known
                        : new Watch(id, ticket, brief.from().apply(ticket)))));
    catchUp(topic, all.stream().filter(watch -> watch.readTo.isBefore(ends)).toList(), ends, brief);
    var answer = new HashMap<String, List<Position>>();
    for (Watch watch : all) {
      if (watch.found != null) {
        answer.put(watch.id, List.copyOf(watch.found));
      }
    }
    return answer;
  }

  /// A read that fails moves no watch on, and so is made again.
  private void catchUp(Topic topic, List<Watch> behind, Offsets ends, Brief brief) {
    Offsets from =
        behind.stream()
            .map(watch -> watch.readTo)
            .distinct()
            .reduce(ends, (one, other) -> one.combine(other, Math::min));
    var bySign = new HashMap<String, List<Position>>();
    cluster
        .records()
        .read(
            topic,
            from,
            ends,
            record -> {
              bySign
                  .computeIfAbsent(signOf.apply(record), _ -> new ArrayList<>(1))
                  .add(Position.of(record));
              if (++unmatched >= Math.max(LEAST_STRETCH, behind.size())) {
                match(behind, bySign, brief);
              }
              return true;
            });
    match(behind, bySign, brief);
    behind.forEach(watch -> watch.readTo = ends);
  }

  /// Empties `bySign`.
  private void match(List<Watch> behind, Map<String, List<Position>> bySign, Brief brief) {
    for (Watch watch : bySign.isEmpty() ? List.<Watch>of() : behind) {
      for (String sign : brief.signs().apply(watch.id, watch.ticket)) {
        for (Position record : bySign.getOrDefault(sign, List.of())) {
          if (!brief.from().apply(watch.ticket).isPast(record)) {
            watch.add(record);
          }
        }
      }
    }
    bySign.clear();
    unmatched = 0;
  }
}
