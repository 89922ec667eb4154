package dev.nixie.app;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.nixie.db.Address;
import dev.nixie.db.Database;
import dev.nixie.db.Passwords;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.Finding;
import dev.nixie.source.Source;
import dev.nixie.source.Witness;
import dev.nixie.source.kafka.Cluster;
import dev.nixie.source.kafka.HeaderConvention;
import dev.nixie.source.kafka.TopicSpec;
import dev.nixie.source.kafka.Topics;
import dev.nixie.source.postgres.ServerDoctor;
import dev.nixie.source.postgres.SqlWitness;
import dev.nixie.source.postgres.TableSource;
import dev.nixie.source.probectl.AgentRegistry;
import dev.nixie.source.probectl.Lane;
import dev.nixie.source.probectl.LaneConvention;
import dev.nixie.triage.Family;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Policy;
import dev.nixie.triage.Reasons;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Turns a profile's connections and sources into adapters. This is the list of them.
final class Sources implements AutoCloseable {
  private final Profile profile;
  private final Map<String, Database> databases = new HashMap<>();
  private final Map<String, Cluster> clusters = new HashMap<>();

  /// Checks every setting, and connects to nothing yet.
  Sources(Profile profile, Map<String, String> environment, Passwords passwords) {
    this.profile = profile;
    profile
        .connections()
        .forEach(
            (name, connection) -> {
              if (Profile.isKafka(connection)) {
                clusters.put(name, new Cluster(name, connection));
              } else {
                databases.put(name, database(name, connection, environment, passwords));
              }
            });
  }

  List<Family> families() {
    return profile.sources().stream().map(spec -> new Family(spec.name(), members(spec))).toList();
  }

  /// What the doctor checks on each connection, by name.
  Map<String, Supplier<List<Finding>>> checks() {
    var checks = new LinkedHashMap<String, Supplier<List<Finding>>>();
    for (String name : profile.connections().keySet()) {
      Cluster cluster = clusters.get(name);
      checks.put(
          name,
          () ->
              cluster == null
                  ? ServerDoctor.examine(requireNonNull(databases.get(name)))
                  : List.of(Finding.fine(cluster.title() + ", answers.")));
    }
    return checks;
  }

  @Nullable Database auditDatabase() {
    return databases.get(profile.audit());
  }

  @Override
  public void close() {
    clusters.values().forEach(Cluster::close);
    databases.values().forEach(Database::close);
  }

  private Supplier<List<Origin>> members(Profile.SourceSpec spec) {
    Setting mapping = spec.mapping();
    Cluster cluster = clusters.get(spec.connection());
    var rules =
        new PayloadRules(
            mapping.get("payload"),
            cluster == null ? Map.of() : cluster.properties(),
            profile.mask());
    var reasons = new Reasons(profile.classes(), mapping);
    Policy policy = Policy.read(mapping);
    Setting confirm = mapping.get("confirm");
    Witness witness =
        confirm.isPresent() ? new SqlWitness(named(confirm.get("connection")), confirm) : null;
    BiFunction<String, Source, Origin> origin =
        (name, source) -> new Origin(name, source, rules, reasons, witness, policy);
    if (cluster == null) {
      var table =
          new TableSource(
              requireNonNull(databases.get(spec.connection())),
              mapping,
              rules,
              spec.connection().equals(profile.audit()));
      return () -> List.of(origin.apply(spec.name(), table));
    }
    var topics = new Topics(cluster);
    Function<String, TopicSpec> specOf = topicSpecs(spec, rules);
    if (mapping.get("topic").isPresent()) {
      TopicSpec one = specOf.apply(mapping.get("topic").text());
      return () -> List.of(origin.apply(spec.name(), topics.open(one)));
    }
    return () ->
        cluster.topicNames().stream()
            .flatMap(topic -> Lane.of(topic).stream())
            .map(
                lane ->
                    origin.apply(
                        spec.name() + "/" + lane.name(), topics.open(specOf.apply(lane.topic()))))
            .toList();
  }

  private Function<String, TopicSpec> topicSpecs(Profile.SourceSpec spec, PayloadRules rules) {
    Setting mapping = spec.mapping();
    String replayer = mapping.get("replayer").text("");
    if (spec.preset().equals("probectl")) {
      onlyTopicKeys(mapping, "registry");
      AgentRegistry registry =
          mapping.get("registry").isPresent()
              ? new AgentRegistry(named(mapping.get("registry")))
              : null;
      return topic -> {
        Lane lane =
            Lane.of(topic)
                .orElseThrow(
                    () ->
                        mapping
                            .get("topic")
                            .problem("this is not one of probectl's dead-letter topics."));
        return new TopicSpec(
            topic,
            List.of(lane.target()),
            Set.of(),
            replayer,
            new LaneConvention(lane, registry),
            rules);
      };
    }
    onlyTopicKeys(mapping, "target", "headers").get("topic").required();
    Set<String> dead =
        profile.sources().stream()
            .filter(other -> other.connection().equals(spec.connection()))
            .map(other -> other.mapping().get("topic").text(""))
            .collect(toSet());
    List<String> targets = mapping.get("target").list().stream().map(Setting::text).toList();
    return topic ->
        new TopicSpec(
            topic, targets, dead, replayer, new HeaderConvention(mapping.get("headers")), rules);
  }

  private static Setting onlyTopicKeys(Setting mapping, String... own) {
    Stream<String> shared =
        Stream.of(
            "replayer",
            "payload",
            "class",
            "classes",
            "advice",
            "confirm",
            "time-to-die",
            "pace",
            "autopilot",
            "tenant",
            "key-prefix",
            "links");
    return mapping.only(
        Stream.of(Stream.of("topic"), Stream.of(own), shared)
            .flatMap(keys -> keys)
            .toArray(String[]::new));
  }

  private Database named(Setting connection) {
    Database database = databases.get(connection.text());
    if (database == null) {
      throw connection.problem("name one of the profile's PostgreSQL connections.");
    }
    return database;
  }

  static Database database(
      String name, Setting connection, Map<String, String> environment, Passwords passwords) {
    Setting blamed = connection.only("postgres", "kafka", "ssh").get("postgres");
    String url = blamed.text();
    String bastion = connection.get("ssh").text("");
    try {
      Address address = Address.parse(url, environment);
      blamed = connection.get("ssh");
      return new Database(
          name,
          bastion.isEmpty()
              ? address
              : address.via(bastion, environment.getOrDefault("NIXIE_SSH", "ssh")),
          passwords);
    } catch (Problem e) {
      throw blamed.problem(Problem.describe(e));
    }
  }
}
