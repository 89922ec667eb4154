package dev.nixie.source.kafka;

import dev.nixie.problem.Problem;
import dev.nixie.source.Proof;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A topic that copies were sent to, and its groups, as one trace finds them.
final class Destination {
  private final @Nullable Topic topic;
  private final SortedMap<String, Offsets> groups;
  private final String problem;

  /// By the groups that have yet to read a copy. Thousands of letters share each.
  private final Map<List<String>, Proof> proofs = new HashMap<>();

  private Destination(@Nullable Topic topic, SortedMap<String, Offsets> groups, String problem) {
    this.topic = topic;
    this.groups = groups;
    this.problem = problem;
  }

  /// One that cannot be asked must not hide the source's letters.
  static Destination of(Cluster cluster, Ticket ticket) {
    try {
      Topic topic = cluster.topic(ticket.topic());
      return topic == null || !topic.id().equals(ticket.topicId())
          ? new Destination(null, new TreeMap<>(), ticket.topic() + " has been deleted since.")
          : new Destination(topic, cluster.groups().positions(topic), "");
    } catch (Problem e) {
      return new Destination(null, new TreeMap<>(), Problem.describe(e));
    }
  }

  /// Null where it is gone, or cannot be asked.
  @Nullable Topic topic() {
    return topic;
  }

  /// How far a copy has got.
  Proof progress(Ticket ticket) {
    if (topic == null) {
      return new Proof(Proof.Fate.UNKNOWN, problem);
    } else if (!ticket.arrived()) {
      return new Proof(
          Proof.Fate.UNKNOWN, "No copy has been found in " + ticket.topic() + " so far.");
    }
    var behind = new ArrayList<String>();
    groups.forEach((group, position) -> {
      if (!position.isPast(ticket.at())) {
        behind.add(group);
      }
    });
    return proofs.computeIfAbsent(behind, _ -> arrived(ticket.topic(), behind));
  }

  private Proof arrived(String name, List<String> behind) {
    if (groups.isEmpty()) {
      return new Proof(
          Proof.Fate.WAITING,
          "It is in " + name + ", but not confirmed: no consumer group reads that topic.");
    }
    return behind.isEmpty()
        ? new Proof(
            Proof.Fate.CONSUMED,
            "It was consumed by " + Words.list(List.copyOf(groups.keySet())) + ".")
        : new Proof(
            Proof.Fate.WAITING, "It is in " + name + ", waiting for " + Words.list(behind) + ".");
  }
}
