package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.nixie.problem.Problem;
import dev.nixie.source.Proof;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Follows the copies of a topic's letters: to their destination, past its consumers, and back.
final class Tracer {
  /// A destination and its groups, as one trace finds them.
  private record Destination(
      @Nullable Topic topic, SortedMap<String, Offsets> groups, String problem) {}

  private final Cluster cluster;
  private final Convention convention;
  private final Lookout returns;
  private final Map<String, Lookout> arrivals = new ConcurrentHashMap<>();

  Tracer(Cluster cluster, Convention convention) {
    this.cluster = cluster;
    this.convention = convention;
    this.returns = new Lookout(cluster, this::signOfDeath);
  }

  Map<String, Proof> trace(Topic dead, Map<String, Ticket> given) {
    var proofs = new HashMap<String, Proof>();
    if (given.isEmpty()) {
      return proofs;
    }
    var destinations = new HashMap<String, Destination>();
    given
        .values()
        .forEach(
            ticket -> destinations.computeIfAbsent(ticket.topicId(), _ -> destination(ticket)));
    var tickets = new HashMap<>(given);
    given.entrySet().stream()
        .filter(one -> !one.getValue().arrived())
        .collect(
            groupingBy(
                one -> one.getValue().topicId(), toMap(Map.Entry::getKey, Map.Entry::getValue)))
        .forEach((id, doubtful) ->
            tickets.putAll(
                reconcile(dead, requireNonNull(destinations.get(id)).topic(), doubtful)));
    // The groups were asked first: a consumer commits only after it has parked a record.
    Map<String, List<Position>> back =
        returns.look(
            dead,
            tickets.entrySet().stream()
                .map(one -> watcherOfDeath(dead, one.getKey(), one.getValue()))
                .toList());
    tickets.forEach((id, ticket) -> {
      List<String> ids = requireNonNull(back.get(id)).stream().map(Position::toString).toList();
      Proof proof = progress(ticket, requireNonNull(destinations.get(ticket.topicId())));
      String newer = ticket.equals(given.get(id)) ? "" : ticket.toString();
      proofs.put(
          id,
          ids.isEmpty()
              ? new Proof(proof.fate(), proof.evidence(), newer, ids)
              : new Proof(Proof.Fate.RETURNED, "It is now " + ids.getFirst() + ".", newer, ids));
    });
    return proofs;
  }

  private static Proof progress(Ticket ticket, Destination destination) {
    if (destination.topic() == null) {
      return new Proof(Proof.Fate.UNKNOWN, destination.problem());
    } else if (!ticket.arrived()) {
      return new Proof(
          Proof.Fate.UNKNOWN, "No copy has been found in " + ticket.topic() + " so far.");
    } else if (destination.groups().isEmpty()) {
      return new Proof(
          Proof.Fate.WAITING,
          "It is in "
              + ticket.topic()
              + ", but not confirmed: no consumer group reads that topic.");
    }
    List<String> behind =
        destination.groups().entrySet().stream()
            .filter(group -> !group.getValue().isPast(ticket.at()))
            .map(Map.Entry::getKey)
            .toList();
    return behind.isEmpty()
        ? new Proof(
            Proof.Fate.CONSUMED,
            "It was consumed by " + Words.list(List.copyOf(destination.groups().keySet())) + ".")
        : new Proof(
            Proof.Fate.WAITING,
            "It is in " + ticket.topic() + ", waiting for " + Words.list(behind) + ".");
  }

  /// One destination that cannot be asked must not hide the source's letters.
  private Destination destination(Ticket ticket) {
    try {
      Topic topic = cluster.topic(ticket.topic());
      return topic == null || !topic.id().equals(ticket.topicId())
          ? new Destination(null, new TreeMap<>(), ticket.topic() + " has been deleted since.")
          : new Destination(topic, cluster.groups().positions(topic), "");
    } catch (Problem e) {
      return new Destination(null, new TreeMap<>(), Problem.describe(e));
    }
  }

  /// Looks for the copies of letters in doubt. One record proves one of them.
  private Map<String, Ticket> reconcile(
      Topic dead, @Nullable Topic destination, Map<String, Ticket> doubtful) {
    var arrived = new HashMap<String, Ticket>();
    if (destination == null) {
      return arrived;
    }
    var watchers = new ArrayList<Lookout.Watcher>();
    doubtful.forEach((id, ticket) -> {
      Position from = ticket.at();
      String sign =
          convention.takesHeaders()
              ? Provenance.value(dead.id(), id, ticket.mark())
              : ticket.mark();
      watchers.add(
          new Lookout.Watcher(
              id,
              List.of(sign),
              Offsets.of(
                  destination.partitions(),
                  at -> at == from.partition() ? from.offset() : Long.MAX_VALUE)));
    });
    try {
      var taken = new HashSet<Position>();
      arrivals
          .computeIfAbsent(destination.id(), _ -> new Lookout(cluster, this::signOfArrival))
          .look(destination, watchers)
          .forEach((id, found) ->
              found.stream()
                  .filter(at -> !taken.contains(at))
                  .findFirst()
                  .ifPresent(at -> {
                    taken.add(at);
                    arrived.put(id, requireNonNull(doubtful.get(id)).arrivedAt(at.offset()));
                  }));
    } catch (Problem unreadable) {
      // They stay in doubt, as for a login that may write there but not read.
      arrived.clear();
    }
    return arrived;
  }

  private static Lookout.Watcher watcherOfDeath(Topic dead, String id, Ticket ticket) {
    String header = Provenance.value(dead.id(), id, ticket.mark());
    return new Lookout.Watcher(
        id,
        ticket.arrived() ? List.of(header, ticket.place(), ticket.mark()) : List.of(header),
        ticket.deadEnds());
  }

  private String signOfArrival(ConsumerRecord<byte[], byte[]> record) {
    return convention.takesHeaders()
        ? Provenance.on(record)
        : Provenance.mark(record.key(), record.value());
  }

  /// The most exact sign that it has. The same bytes alone could be another message.
  private String signOfDeath(ConsumerRecord<byte[], byte[]> record) {
    String header = Provenance.on(record);
    if (!header.isEmpty()) {
      return header;
    }
    Death death = convention.death(convention.opened(record));
    return death.offset() >= 0 && death.partition() >= 0 && !death.topic().isEmpty()
        ? death.topic() + " " + new Position(death.partition(), death.offset())
        : Provenance.mark(record.key(), record.value());
  }
}
