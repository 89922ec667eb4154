package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.nixie.problem.Problem;
import dev.nixie.source.Proof;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Follows the copies of a topic's letters: to their destination, past its consumers, and back.
final class Tracer {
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
    Map<String, Proof> proofs = HashMap.newHashMap(given.size());
    if (given.isEmpty()) {
      return proofs;
    }
    var destinations = new HashMap<String, Destination>();
    given
        .values()
        .forEach(ticket ->
            destinations.computeIfAbsent(ticket.topicId(), _ -> Destination.of(cluster, ticket)));
    var arrived = new HashMap<String, Ticket>();
    given.entrySet().stream()
        .filter(one -> !one.getValue().arrived())
        .collect(
            groupingBy(
                one -> one.getValue().topicId(), toMap(Map.Entry::getKey, Map.Entry::getValue)))
        .forEach((id, doubtful) ->
            arrived.putAll(
                reconcile(dead, requireNonNull(destinations.get(id)).topic(), doubtful)));
    Map<String, Ticket> tickets = arrived.isEmpty() ? given : merged(given, arrived);
    // The groups were asked first: a consumer commits only after it has parked a record.
    Map<String, List<Position>> back =
        returns.look(
            dead,
            tickets,
            new Lookout.Brief((id, ticket) -> signsOfDeath(dead, id, ticket), Ticket::deadEnds));
    tickets.forEach((id, ticket) -> {
      Proof proof = requireNonNull(destinations.get(ticket.topicId())).progress(ticket);
      String newer = arrived.containsKey(id) ? ticket.toString() : "";
      if (back.containsKey(id)) {
        List<String> ids = back.get(id).stream().map(Position::toString).toList();
        proof = new Proof(Proof.Fate.RETURNED, "It is now " + ids.getFirst() + ".", newer, ids);
      } else if (!newer.isEmpty()) {
        proof = new Proof(proof.fate(), proof.evidence(), newer, List.of());
      }
      proofs.put(id, proof);
    });
    return proofs;
  }

  private static Map<String, Ticket> merged(Map<String, Ticket> given, Map<String, Ticket> newer) {
    var all = new HashMap<>(given);
    all.putAll(newer);
    return all;
  }

  /// Looks for the copies of letters in doubt. One record proves one of them.
  private Map<String, Ticket> reconcile(
      Topic dead, @Nullable Topic destination, Map<String, Ticket> doubtful) {
    var arrived = new HashMap<String, Ticket>();
    if (destination == null) {
      return arrived;
    }
    var brief =
        new Lookout.Brief(
            (id, ticket) ->
                List.of(
                    convention.takesHeaders()
                        ? Provenance.value(dead.id(), id, ticket.mark())
                        : ticket.mark()),
            ticket ->
                Offsets.of(
                    destination.partitions(),
                    at -> at == ticket.at().partition() ? ticket.at().offset() : Long.MAX_VALUE));
    try {
      var taken = new HashSet<Position>();
      arrivals
          .computeIfAbsent(destination.id(), _ -> new Lookout(cluster, this::signOfArrival))
          .look(destination, doubtful, brief)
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

  private static List<String> signsOfDeath(Topic dead, String id, Ticket ticket) {
    String header = Provenance.value(dead.id(), id, ticket.mark());
    return ticket.arrived() ? List.of(header, ticket.place(), ticket.mark()) : List.of(header);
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
