package dev.nixie.app;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.nixie.discovery.ServerKind;
import dev.nixie.discovery.Survey;
import dev.nixie.letter.Errors;
import dev.nixie.source.kafka.Cluster;
import dev.nixie.source.probectl.Lane;
import dev.nixie.source.redis.RedisServer;
import dev.nixie.source.sqs.SqsAccount;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Looks at what a broker, an SQS account or a Redis server holds. It reads no message.
final class BusSurveys {
  private static final int MAX_SUSPECTS = 200;
  private static final Pattern REGION = Pattern.compile("\\b[a-z]{2,4}(-[a-z]+){1,2}-\\d\\b");
  private static final Pattern AGENOR = Pattern.compile("(.+?):(?:topic|node):.+:dlq");

  private BusSurveys() {}

  static Survey topics(Map<String, String> keys) {
    try (var cluster = new Cluster("the broker", Surveyor.setting(keys))) {
      String title = cluster.title();
      var others = new ArrayList<>(cluster.topicNames());
      var candidates = new ArrayList<Survey.Candidate>();
      List<String> lanes = others.stream().filter(topic -> Lane.of(topic).isPresent()).toList();
      others.removeAll(lanes);
      if (!lanes.isEmpty()) {
        candidates.add(
            new Survey.Candidate(
                Words.count(lanes.size(), "probectl lane"),
                "probectl",
                Words.count(lanes.stream().mapToLong(cluster::size).sum(), "record"),
                Map.of("preset", "probectl")));
      }
      candidates.addAll(
          suspects(
              ServerKind.KAFKA,
              others,
              Cluster::isDeadName,
              topic -> Words.count(cluster.size(topic), "record")));
      return new Survey(keys, title, candidates, others);
    }
  }

  /// A queue that is named is the only one looked at, as its user may not be able to list others.
  static Survey queues(String address, Map<String, String> keys) {
    keys.put(
        "sqs",
        REGION.matcher(address).results().map(MatchResult::group).findFirst().orElse("us-east-1"));
    if (address.startsWith("http")
        && !address.matches("https://sqs\\.[\\w-]+\\.amazonaws\\.com(\\.cn)?(/.*)?")) {
      keys.put("endpoint", address.replaceFirst("(?<=[^/:])/.*", ""));
    }
    boolean named = address.matches("arn:.*|.*://.*/.+/[^/]+");
    try (var account = new SqsAccount("the account", Surveyor.setting(keys))) {
      var others =
          new ArrayList<>(
              named ? List.of(address.replaceFirst(".*[:/]", "")) : account.queueNames());
      boolean few = others.size() <= MAX_SUSPECTS;
      List<Survey.Candidate> candidates =
          suspects(
              ServerKind.SQS,
              others,
              queue ->
                  named || Errors.isDeadName(queue) || (few && !account.feeders(queue).isEmpty()),
              queue -> "about " + Words.count(account.depth(queue), "message"));
      return new Survey(keys, account.title(), candidates, others);
    }
  }

  static Survey streams(Map<String, String> keys, RedisServer server) {
    String title = server.title();
    var others = new ArrayList<>(server.streams("*"));
    var candidates = new ArrayList<Survey.Candidate>();
    others.stream()
        .map(AGENOR::matcher)
        .filter(Matcher::matches)
        .collect(groupingBy(key -> key.group(1), TreeMap::new, mapping(Matcher::group, toList())))
        .forEach((prefix, dead) -> {
          others.removeAll(dead);
          candidates.add(
              new Survey.Candidate(
                  Words.count(dead.size(), "stream") + " of " + prefix,
                  "agenor",
                  Words.letters(dead.stream().mapToLong(server::length).sum()),
                  new TreeMap<>(Map.of("preset", "agenor", "prefix", prefix))));
        });
    candidates.addAll(
        suspects(
            ServerKind.REDIS,
            others,
            key -> Errors.isDeadName(key) || key.matches("(?i).*[.:_-]dead"),
            key -> Words.letters(server.length(key))));
    return new Survey(keys, title, candidates, others);
  }

  /// Takes them out of `names`.
  private static List<Survey.Candidate> suspects(
      ServerKind kind, List<String> names, Predicate<String> isDead, UnaryOperator<String> count) {
    List<String> dead = names.stream().filter(isDead).limit(MAX_SUSPECTS).toList();
    names.removeAll(dead);
    return dead.stream()
        .map(name ->
            new Survey.Candidate(name, kind.part(), count.apply(name), Map.of(kind.part(), name)))
        .toList();
  }
}
