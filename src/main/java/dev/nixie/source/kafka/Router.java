package dev.nixie.source.kafka;

import dev.nixie.letter.Check;
import dev.nixie.letter.Errors;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/// Decides where a letter may be sent. Headers are written by whoever can write to the topic, so
/// what they name is checked against the profile and the cluster. One router serves one hold.
final class Router {
  private static final Pattern LEGAL = Pattern.compile("[A-Za-z0-9._-]{1,249}");

  private static final Pattern INTERNAL =
      Pattern.compile("_.*|.*-changelog|connect-(.*-)?(configs?|offsets|status)");

  /// Could be an ordinary topic's name, so a profile may vouch for it.
  private static final Pattern DOUBTFUL = Pattern.compile("error\\..+\\..+|.*-repartition");

  private static final Pattern NAMED_AFTER = Pattern.compile("(.+)(?:-dlt|\\.DLT)");

  /// Where letters from one origin go.
  ///
  /// @param topic null where a check refuses
  record Route(@Nullable Topic topic, List<String> readers, List<Check> checks) {
    static Route refused(String why) {
      return new Route(null, List.of(), List.of(Check.refusingSends(why)));
    }
  }

  private final Cluster cluster;
  private final TopicSpec spec;
  private final Map<String, Route> routes = new HashMap<>();

  Router(Cluster cluster, TopicSpec spec) {
    this.cluster = cluster;
    this.spec = spec;
  }

  /// @param origin as the record names it; empty where it does not
  Route route(String origin) {
    return routes.computeIfAbsent(origin, this::find);
  }

  /// The original partition, since clients hash keys differently. Negative if that does not exist.
  static int partition(Topic topic, Death death, ConsumerRecord<byte[], byte[]> record) {
    if (death.partition() >= 0) {
      return death.partition() < topic.partitions() ? death.partition() : -1;
    }
    int hash = record.key() == null ? Long.hashCode(record.offset()) : Utils.murmur2(record.key());
    return Utils.toPositive(hash) % topic.partitions();
  }

  private Route find(String origin) {
    List<String> targets = spec.targets();
    if (origin.isEmpty() && (targets.size() != 1 || targets.getFirst().contains("*"))) {
      return Route.refused(
          "It does not say which topic it came from. Set `target` to one topic for this source in the profile.");
    }
    String name = origin.isEmpty() ? targets.getFirst() : origin;
    try {
      Topic topic = LEGAL.matcher(name).matches() ? lookUp(name) : null;
      String objection = objection(topic == null ? name : topic.name(), topic);
      return topic == null || !objection.isEmpty() ? Route.refused(objection) : allowed(topic);
    } catch (Problem e) {
      return e.getCause() instanceof AuthorizationException
          ? Route.refused(Problem.describe(e))
          : new Route(null, List.of(), List.of(Check.outage(e)));
    }
  }

  /// A share group's header can hold the topic's id in place of its name.
  private @Nullable Topic lookUp(String name) {
    Topic topic = cluster.topic(name);
    return topic == null && name.matches("[\\w-]{21}[AQgw]") && !name.startsWith("AAAAAAAA")
        ? cluster.topicWithId(Uuid.fromString(name))
        : topic;
  }

  private String objection(String name, @Nullable Topic topic) {
    List<String> targets = spec.targets();
    String would = "It would go to " + name + ", ";
    if (INTERNAL.matcher(name).matches() || (topic != null && topic.internal())) {
      return would + "which is an internal topic.";
    } else if (name.equals(spec.topic())
        || spec.deadTopics().contains(name)
        || Errors.isDeadName(name)) {
      return would + "which is itself a dead-letter topic.";
    } else if (!targets.isEmpty()
        && targets.stream().noneMatch(glob -> FilenameUtils.wildcardMatch(name, glob))) {
      return would + "by its headers, but the profile's `target` is " + Words.list(targets) + ".";
    } else if (topic == null) {
      return would + "which does not exist. Nixie creates no topic.";
    }
    return targets.isEmpty() ? unvouched(name, would) : "";
  }

  private String unvouched(String name, String would) {
    String remedy = " If that is right, list it in the source's `target`.";
    Matcher named = NAMED_AFTER.matcher(spec.topic());
    if (DOUBTFUL.matcher(name).matches()) {
      return would + "which looks like an internal or dead-letter topic." + remedy;
    } else if (named.matches()
        && !named.group(1).equals(name)
        && cluster.topic(named.group(1)) != null) {
      return would
          + "by its headers, but "
          + spec.topic()
          + " belongs to "
          + named.group(1)
          + "."
          + remedy;
    }
    return "";
  }

  private Route allowed(Topic topic) {
    List<String> readers = cluster.groups().reading(topic);
    var checks = new ArrayList<Check>();
    if (spec.targets().isEmpty() && !spec.topic().contains(topic.name())) {
      checks.add(
          Check.warningOfSends(
              "Only its headers say that it came from "
                  + topic.name()
                  + ". Set `target` to be sure."));
    }
    if (readers.size() > 1) {
      checks.add(
          Check.warningOfSends(
              "%s each read %s. All get it again, also those that did not fail."
                  .formatted(Words.list(readers), topic.name())));
    }
    return new Route(topic, readers, checks);
  }
}
