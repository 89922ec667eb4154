package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.nixie.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.ToLongBiFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsSpec;
import org.apache.kafka.clients.admin.ListShareGroupOffsetsSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.GroupType;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.UnknownMemberIdException;

/// The groups that read a topic, known by their committed offsets. A share group's is its start
/// offset, before which it is through with every record.
final class Groups {
  /// Finding a topic's groups asks about every group of the cluster, so the answer is kept a while.
  private static final Duration KEPT = Duration.ofSeconds(5);

  private static final Duration KEPT_IF_NONE = Duration.ofMillis(500);

  private record Known(List<String> names, Instant until) {}

  private final Cluster cluster;
  private final Set<String> sharing = ConcurrentHashMap.newKeySet();
  private final Map<String, Known> byTopicId = new ConcurrentHashMap<>();

  Groups(Cluster cluster) {
    this.cluster = cluster;
  }

  /// Those that this login may describe, by name.
  List<String> reading(Topic topic) {
    Known known = byTopicId.get(topic.id());
    if (known == null || known.until().isBefore(Instant.now())) {
      var all = new ArrayList<String>();
      for (GroupListing group :
          cluster.ask("Describe on consumer groups", admin -> admin.listGroups().valid())) {
        all.add(group.groupId());
        if (group.type().equals(Optional.of(GroupType.SHARE))) {
          sharing.add(group.groupId());
        } else {
          sharing.remove(group.groupId());
        }
      }
      List<String> names = List.copyOf(offsets(topic, all, true).keySet());
      known = new Known(names, Instant.now().plus(names.isEmpty() ? KEPT_IF_NONE : KEPT));
      byTopicId.put(topic.id(), known);
    }
    return known.names();
  }

  /// Where each group that reads the topic stands now.
  SortedMap<String, Offsets> positions(Topic topic) {
    return offsets(topic, reading(topic), true);
  }

  /// How many records besides these copies the slowest group of each destination has yet to read.
  /// Empty where a destination has no group.
  OptionalLong lag(List<Ticket> copies) {
    long others = 0;
    for (List<Ticket> alike : copies.stream().collect(groupingBy(Ticket::topic)).values()) {
      Topic topic = cluster.topic(alike.getFirst().topic());
      Offsets slowest =
          topic == null
              ? null
              : positions(topic).values().stream()
                  .reduce((one, other) -> one.combine(other, Math::min))
                  .orElse(null);
      if (topic == null || slowest == null) {
        return OptionalLong.empty();
      }
      Offsets read = slowest.combine(cluster.starts(topic), Math::max);
      others +=
          cluster.writtenEnds(topic).sum()
              - read.sum()
              - alike.stream().filter(copy -> !read.isPast(copy.at())).count();
    }
    return OptionalLong.of(Math.max(0, others));
  }

  Offsets position(Topic topic, String group) {
    return offsets(topic, List.of(group), false).getOrDefault(group, Offsets.NONE);
  }

  /// The broker refuses this while the group has members.
  void move(Topic topic, String group, Offsets from, Offsets to) {
    Map<TopicPartition, OffsetAndMetadata> moves =
        topic.all().stream()
            .filter(one -> to.get(one.partition()) > from.get(one.partition()))
            .collect(toMap(one -> one, one -> new OffsetAndMetadata(to.get(one.partition()))));
    try {
      cluster.ask(
          "Read on group " + group, admin -> admin.alterConsumerGroupOffsets(group, moves).all());
    } catch (Problem e) {
      throw e.getCause() instanceof UnknownMemberIdException
              || e.getCause() instanceof GroupNotEmptyException
          ? new Problem(group + " is running, so it was not moved. Stop it first.", e)
          : e;
    }
  }

  /// @param visibleOnly whether to pass over a group that this login may not describe
  private SortedMap<String, Offsets> offsets(
      Topic topic, List<String> groups, boolean visibleOnly) {
    var found = new TreeMap<String, Offsets>();
    Map<String, Future<Map<TopicPartition, Long>>> answers =
        cluster.ask(
            "", admin -> CompletableFuture.completedFuture(committed(admin, topic, groups)));
    for (String group : groups) {
      try {
        Map<TopicPartition, Long> committed =
            cluster.ask("Describe on group " + group, _ -> requireNonNull(answers.get(group)));
        if (!committed.isEmpty()) {
          found.put(
              group,
              Offsets.of(
                  topic.partitions(), at -> committed.getOrDefault(topic.partition(at), 0L)));
        }
      } catch (Problem e) {
        if (!(visibleOnly && e.getCause() instanceof AuthorizationException)) {
          throw e;
        }
      }
    }
    return found;
  }

  /// One request for each kind of group.
  private Map<String, Future<Map<TopicPartition, Long>>> committed(
      Admin admin, Topic topic, List<String> groups) {
    var answers = new HashMap<String, Future<Map<TopicPartition, Long>>>();
    var shares = new HashMap<String, ListShareGroupOffsetsSpec>();
    var others = new HashMap<String, ListConsumerGroupOffsetsSpec>();
    for (String group : groups) {
      if (sharing.contains(group)) {
        shares.put(group, new ListShareGroupOffsetsSpec().topicPartitions(topic.all()));
      } else {
        others.put(group, new ListConsumerGroupOffsetsSpec().topicPartitions(topic.all()));
      }
    }
    if (!shares.isEmpty()) {
      // The stored start offset trails the acknowledgements. With no lag, the group is at the end.
      Offsets ends = cluster.ends(topic);
      var all = admin.listShareGroupOffsets(shares);
      shares.forEach((group, _) ->
          answers.put(
              group,
              all.partitionsToOffsetInfo(group)
                  .thenApply(found ->
                      known(
                          found,
                          (at, info) ->
                              info.lag().equals(Optional.of(0L))
                                  ? ends.get(at.partition())
                                  : info.startOffset()))));
    }
    if (!others.isEmpty()) {
      var all = admin.listConsumerGroupOffsets(others);
      others.forEach((group, _) ->
          answers.put(
              group,
              all.partitionsToOffsetAndMetadata(group)
                  .thenApply(found -> known(found, (_, at) -> at.offset()))));
    }
    return answers;
  }

  private static <T> Map<TopicPartition, Long> known(
      Map<TopicPartition, T> all, ToLongBiFunction<TopicPartition, T> offset) {
    var known = new HashMap<TopicPartition, Long>();
    all.forEach((partition, said) -> {
      if (said != null) {
        known.put(partition, offset.applyAsLong(partition, said));
      }
    });
    known.values().removeIf(at -> at < 0);
    return known;
  }
}
