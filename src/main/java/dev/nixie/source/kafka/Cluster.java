package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.nixie.letter.Errors;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicCollection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.UnknownTopicIdException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.jspecify.annotations.Nullable;

/// One Kafka cluster, and what can be asked of it. It connects on first use.
public final class Cluster implements AutoCloseable {
  /// Bytes from one partition in one fetch.
  private static final int SCAN_FETCH = 1 << 20;

  static final int PICK_FETCH = 1 << 18;

  private final String name;
  private final ClientSettings settings;
  private final Diagnosis diagnosis;
  private final Records records;
  private final Records picks;
  private final Sender sender;
  private final Groups groups;
  private @Nullable Admin admin;
  private boolean closed;

  public Cluster(String name, Setting connection) {
    this.name = name;
    this.settings = new ClientSettings(connection);
    this.diagnosis = new Diagnosis(name, settings);
    this.records = new Records(settings.consumer(SCAN_FETCH), diagnosis);
    this.picks = new Records(settings.consumer(PICK_FETCH), diagnosis);
    this.sender = new Sender(settings, diagnosis);
    this.groups = new Groups(this);
  }

  /// Its `client.properties`.
  public Map<String, String> properties() {
    return settings.properties();
  }

  /// Those that this login may describe.
  public SortedSet<String> topicNames() {
    Set<String> names = ask("Describe on its topics", client -> client.listTopics().names());
    return new TreeSet<>(names);
  }

  /// `Kafka, with 3 brokers at HOST:PORT`. Throws a [Problem] where it does not answer.
  public String title() {
    return "Kafka, with "
        + Words.count(
            ask("Describe on the cluster", client -> client.describeCluster().nodes()).size(),
            "broker")
        + " at "
        + settings.address();
  }

  /// Whether a topic's name says that it holds dead letters.
  public static boolean isDeadName(String topic) {
    return Errors.isDeadName(topic) || topic.matches("error\\..+\\..+");
  }

  /// At most so many records lie in it.
  public long size(String name) {
    Topic topic = topic(name);
    return topic == null ? 0 : ends(topic).sum() - starts(topic).sum();
  }

  String name() {
    return name;
  }

  Records records() {
    return records;
  }

  /// For short stretches, where a large fetch would mostly be thrown away.
  Records picks() {
    return picks;
  }

  Sender sender() {
    return sender;
  }

  Groups groups() {
    return groups;
  }

  String id() {
    return ask("Describe on the cluster", client -> client.describeCluster().clusterId());
  }

  /// Null where there is none.
  @Nullable Topic topic(String topic) {
    return described(
        "Describe on topic " + topic,
        client ->
            requireNonNull(client.describeTopics(List.of(topic)).topicNameValues().get(topic)));
  }

  @Nullable Topic topicWithId(Uuid id) {
    return described(
        "Describe on its topics",
        client ->
            requireNonNull(
                client
                    .describeTopics(TopicCollection.ofTopicIds(List.of(id)))
                    .topicIdValues()
                    .get(id)));
  }

  /// Of the oldest records that retention has left.
  Offsets starts(Topic topic) {
    return offsets(topic, OffsetSpec.earliest(), IsolationLevel.READ_UNCOMMITTED);
  }

  /// Up to which records can be read: an open transaction holds these back.
  Offsets ends(Topic topic) {
    return offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
  }

  Offsets writtenEnds(Topic topic) {
    return offsets(topic, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
  }

  Config config(Topic topic) {
    var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic.name());
    return ask(
        "DescribeConfigs on topic " + topic.name(),
        client -> requireNonNull(client.describeConfigs(List.of(resource)).values().get(resource)));
  }

  /// Waits for an answer, or throws a [Problem] whose cause is the client's failure.
  ///
  /// @param need the ACL that the request takes
  <T> T ask(String need, Function<Admin, Future<T>> request) {
    try {
      return request.apply(admin()).get();
    } catch (ExecutionException e) {
      throw diagnosis.explain(requireNonNullElse(e.getCause(), e), need);
    } catch (KafkaException e) {
      throw diagnosis.explain(e, need);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem("Nixie was interrupted.", e);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    records.close();
    picks.close();
    sender.close();
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }

  private @Nullable Topic described(
      String need, Function<Admin, Future<TopicDescription>> request) {
    try {
      TopicDescription found = ask(need, request);
      return new Topic(
          found.name(), found.topicId().toString(), found.partitions().size(), found.isInternal());
    } catch (Problem e) {
      if (e.getCause() instanceof UnknownTopicOrPartitionException
          || e.getCause() instanceof UnknownTopicIdException
          || e.getCause() instanceof InvalidTopicException) {
        return null;
      }
      throw e;
    }
  }

  private Offsets offsets(Topic topic, OffsetSpec which, IsolationLevel level) {
    Map<TopicPartition, OffsetSpec> wanted =
        topic.all().stream().collect(toMap(one -> one, _ -> which));
    var found =
        ask(
            "Describe on topic " + topic.name(),
            client -> client.listOffsets(wanted, new ListOffsetsOptions(level)).all());
    return Offsets.of(
        topic.partitions(), at -> requireNonNull(found.get(topic.partition(at))).offset());
  }

  private synchronized Admin admin() {
    if (closed) {
      throw new Problem(name + " is closed.");
    } else if (admin == null) {
      diagnosis.requireReachable();
      admin = Admin.create(settings.admin());
    }
    return admin;
  }
}
