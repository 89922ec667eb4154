package dev.nixie.source.redis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.nixie.source.Proof;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Follows the copies of a stream's letters: to their destination, past its readers, and back.
final class StreamTracer {
  private final RedisStream dead;
  private final StreamSpec spec;
  private final StreamLookout returns;
  private final Map<String, StreamLookout> arrivals = new ConcurrentHashMap<>();

  StreamTracer(RedisStream dead, StreamSpec spec) {
    this.dead = dead;
    this.spec = spec;
    this.returns = new StreamLookout(dead, this::signOfDeath);
  }

  Map<String, Proof> trace(Map<String, StreamTicket> given) {
    var tickets = new HashMap<>(given);
    var proofs = new HashMap<String, Proof>();
    byDestination(given)
        .forEach((key, alike) -> {
          alike.putAll(reconcile(key, alike));
          tickets.putAll(alike);
          proofs.putAll(progress(new RedisStream(dead.server(), key), alike));
        });
    // The readers were asked first: one acknowledges an entry only after it has parked it.
    Map<StreamLookout.Sought, List<EntryId>> back =
        returns.look(tickets.values().stream().flatMap(StreamTracer::deaths).toList());
    tickets.forEach((id, ticket) -> {
      // What was put back among the dead ones is its own return.
      List<String> ids =
          ticket.arrived() && ticket.key().equals(dead.key())
              ? List.of(ticket.at().toString())
              : deaths(ticket)
                  .flatMap(one -> back.getOrDefault(one, List.of()).stream())
                  .map(EntryId::toString)
                  .toList();
      Proof proof =
          ids.isEmpty()
              ? requireNonNull(proofs.get(id))
              : new Proof(Proof.Fate.RETURNED, "It is now " + ids.getFirst() + ".");
      proofs.put(
          id,
          new Proof(
              proof.fate(),
              proof.evidence(),
              ticket.equals(given.get(id)) ? "" : ticket.toString(),
              ids));
    });
    return proofs;
  }

  /// How many entries besides these copies the slowest live group of each destination has before
  /// it.
  OptionalLong backlog(Map<String, StreamTicket> copies) {
    long others = 0;
    for (Map.Entry<String, Map<String, StreamTicket>> alike : byDestination(copies).entrySet()) {
      var stream = new RedisStream(dead.server(), alike.getKey());
      Optional<Readers.Group> slowest =
          stream.exists()
              ? Readers.of(stream, spec.liveWithin()).groups().stream()
                  .max(
                      Comparator.comparing(Readers.Group::live)
                          .thenComparingLong(Readers.Group::behind))
              : Optional.empty();
      if (slowest.isEmpty()) {
        return OptionalLong.empty();
      }
      // Redis before 7 does not count what a group has yet to take.
      others +=
          Math.max(
              0,
              slowest.get().behind()
                  - alike.getValue().values().stream()
                      .filter(copy -> slowest.get().delivered().isBefore(copy.at()))
                      .count());
    }
    return OptionalLong.of(others);
  }

  private Map<String, Proof> progress(RedisStream stream, Map<String, StreamTicket> tickets) {
    String key = stream.key();
    var proofs = new HashMap<String, Proof>();
    tickets
        .keySet()
        .forEach(id ->
            proofs.put(
                id, new Proof(Proof.Fate.UNKNOWN, "No copy has been found in " + key + ".")));
    List<EntryId> copies =
        tickets.values().stream()
            .filter(StreamTicket::arrived)
            .map(StreamTicket::at)
            .sorted()
            .toList();
    if (copies.isEmpty() || !stream.exists()) {
      return proofs;
    }
    Readers readers = Readers.of(stream, spec.liveWithin());
    Set<EntryId> pending = readers.pending(copies.getFirst(), copies.getLast());
    tickets.forEach((id, ticket) -> {
      if (ticket.arrived()) {
        Predicate<Readers.Group> passed = group -> !group.delivered().isBefore(ticket.at());
        boolean through =
            readers.groups().stream().anyMatch(passed)
                && readers.live().stream().allMatch(passed)
                && !pending.contains(ticket.at());
        proofs.put(
            id,
            through
                ? new Proof(
                    Proof.Fate.CONSUMED, "Every live reader of " + key + " has acknowledged it.")
                : new Proof(
                    Proof.Fate.WAITING, "It is in " + key + ", and has not been acknowledged."));
      }
    });
    return proofs;
  }

  /// Looks for the copies of letters in doubt. One entry proves one of them: the same bytes could
  /// be two messages.
  private Map<String, StreamTicket> reconcile(String key, Map<String, StreamTicket> tickets) {
    var sought = new TreeMap<String, StreamLookout.Sought>();
    tickets.forEach((id, ticket) -> {
      if (!ticket.arrived()) {
        sought.put(id, new StreamLookout.Sought(ticket.digest(), ticket.at()));
      }
    });
    Map<StreamLookout.Sought, List<EntryId>> found =
        arrivals
            .computeIfAbsent(
                key,
                _ -> new StreamLookout(new RedisStream(dead.server(), key), StreamEntry::digest))
            .look(List.copyOf(sought.values()));
    var arrived = new HashMap<String, StreamTicket>();
    var taken = new HashSet<EntryId>();
    sought.forEach((id, one) ->
        found.getOrDefault(one, List.of()).stream()
            .filter(taken::add)
            .findFirst()
            .ifPresent(copy -> arrived.put(id, requireNonNull(tickets.get(id)).arrivedAt(copy))));
    return arrived;
  }

  private static Map<String, Map<String, StreamTicket>> byDestination(
      Map<String, StreamTicket> tickets) {
    return tickets.entrySet().stream()
        .collect(
            groupingBy(one -> one.getValue().key(), toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }

  private static Stream<StreamLookout.Sought> deaths(StreamTicket ticket) {
    return (ticket.arrived()
            ? Stream.of(ticket.at().toString(), ticket.digest())
            : Stream.<String>empty())
        .map(sign -> new StreamLookout.Sought(sign, ticket.deadEnd()));
  }

  /// The most exact sign that it has.
  private String signOfDeath(StreamEntry entry) {
    String sourceId = Layout.text(spec.layout().read(entry), Layout.Part.SOURCE_ID);
    return sourceId.isEmpty()
        ? new StreamEntry("", spec.layout().revived(entry, null)).digest()
        : sourceId;
  }
}
