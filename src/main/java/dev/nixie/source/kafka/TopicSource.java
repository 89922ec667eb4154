package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Finding;
import dev.nixie.source.Hold;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Replayer;
import dev.nixie.source.Source;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.traits.Trait;

/// One dead-letter topic, for as long as it has the same id.
final class TopicSource implements Source {
  private static final Duration FOR_EVER = Duration.ofDays(100 * 365);

  private final Cluster cluster;
  private final TopicSpec spec;
  private final String identity;
  private final String topicId;
  private final Tracer tracer;

  TopicSource(Cluster cluster, TopicSpec spec, Topic topic) {
    this.cluster = cluster;
    this.spec = spec;
    this.topicId = topic.id();
    this.identity = "kafka:" + cluster.id() + "/" + topic.id();
    this.tracer = new Tracer(cluster, spec.convention());
  }

  @Override
  public String identity() {
    return identity;
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.COPIES);
  }

  @Override
  public boolean offers(Action action) {
    return true;
  }

  /// Reading a tail costs a broker next to nothing.
  @Override
  public Scan scan(String cursor, boolean withContents, Predicate<Letter> sink) {
    Topic topic = topic();
    Offsets ends = cluster.ends(topic);
    var letters = new Letters(cluster, spec);
    boolean complete =
        cluster
            .records()
            .read(
                topic,
                Offsets.parse(cursor).combine(cluster.starts(topic), Math::max),
                ends,
                withContents ? letters::searchable : letters::brief,
                sink);
    requireNonNull(topic());
    return new Scan(complete, Duration.ZERO, ends.toString());
  }

  @Override
  public Hold hold(Collection<String> ids) {
    return new TopicHold(cluster, spec, topicId, this::topic, ids);
  }

  @Override
  public Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    Topic topic = topic();
    Map<String, Proof> proofs = tracer.trace(topic, Source.parsed(tickets, Ticket::parse));
    if (ids.size() > tickets.size()) {
      Function<String, Proof.Fate> fate = fate(cluster.starts(topic), replayed(topic));
      String passed =
          spec.replayer() + " has been past it, and has resent it unless it refused it.";
      ids.stream()
          .filter(id -> !tickets.containsKey(id))
          .forEach(id -> {
            Proof.Fate now = fate.apply(id);
            proofs.put(id, new Proof(now, now == Proof.Fate.PASSED ? passed : ""));
          });
    }
    return proofs;
  }

  @Override
  public OptionalLong backlog(Map<String, String> tickets) {
    return cluster.groups().lag(List.copyOf(Source.parsed(tickets, Ticket::parse).values()));
  }

  @Override
  public Outlook outlook() {
    Topic topic = topic();
    Offsets starts = cluster.starts(topic);
    Offsets replayed = replayed(topic);
    var notices = new ArrayList<String>();
    Offsets written = cluster.writtenEnds(topic);
    long held =
        written.combine(cluster.ends(topic), (all, visible) -> Math.max(0, all - visible)).sum();
    if (held > 0) {
      notices.add(
          "an open transaction hides up to " + Words.count(held, "record") + " until it ends.");
    }
    return new Outlook(
        starts.sum() + replayed.sum() == 0 ? "" : starts + "/" + replayed,
        fate(starts, replayed),
        starts.sum(),
        retention(topic, notices),
        notices);
  }

  @Override
  public List<Finding> examine() {
    Topic topic = topic();
    var findings =
        new ArrayList<>(
            List.of(
                Finding.fine(
                    "%s has %s."
                        .formatted(topic.name(), Words.count(topic.partitions(), "partition")))));
    var first = new ArrayList<ConsumerRecord<byte[], byte[]>>();
    cluster
        .records()
        .read(
            topic,
            cluster.starts(topic),
            cluster.ends(topic),
            record -> first.add(record) && first.size() < 20);
    findings.addAll(Finding.ofFirst(new Letters(cluster, spec).routed(first)));
    outlook().notices().forEach(notice -> findings.add(Finding.warning(Words.capitalised(notice))));
    findings.add(Finding.fine("Closes are recorded only, as on every topic."));
    return findings;
  }

  @Override
  public Optional<Replayer> replayer() {
    return spec.replayer().isEmpty()
        ? Optional.empty()
        : Optional.of(new GroupReplayer(cluster, spec.replayer(), this::topic));
  }

  private Offsets replayed(Topic topic) {
    return spec.replayer().isEmpty()
        ? Offsets.NONE
        : cluster.groups().position(topic, spec.replayer());
  }

  private static Function<String, Proof.Fate> fate(Offsets starts, Offsets replayed) {
    return id -> {
      Position at = Position.parse(id);
      if (at == null) {
        return Proof.Fate.UNKNOWN;
      }
      return starts.isPast(at)
          ? Proof.Fate.EXPIRED
          : replayed.isPast(at) ? Proof.Fate.PASSED : Proof.Fate.DEAD;
    };
  }

  private @Nullable Duration retention(Topic topic, List<String> notices) {
    Config config;
    try {
      config = cluster.config(topic);
    } catch (Problem e) {
      notices.add("its retention is not known. " + Problem.describe(e));
      return null;
    }
    String policy = config.get("cleanup.policy").value();
    if (policy.contains("compact")) {
      notices.add("it is compacted, so a newer letter with the same key deletes an older one.");
    }
    long bytes = Long.parseLong(config.get("retention.bytes").value());
    if (policy.contains("delete") && bytes >= 0) {
      notices.add(
          "retention also deletes the oldest letters once a partition passes "
              + Words.count(bytes, "byte")
              + ".");
    }
    long millis = Long.parseLong(config.get("retention.ms").value());
    return policy.contains("delete") && millis >= 0 && millis < FOR_EVER.toMillis()
        ? Duration.ofMillis(millis)
        : null;
  }

  /// As it is now, since partitions can be added.
  private Topic topic() {
    Topic now = cluster.topic(spec.topic());
    if (now == null || !now.id().equals(topicId)) {
      throw new Problem(
          spec.topic()
              + " has been deleted"
              + (now == null ? "." : " and created again. Look again."));
    }
    return now;
  }
}
