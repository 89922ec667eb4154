package dev.nixie.app;

import static java.util.Objects.requireNonNull;

import dev.nixie.db.Address;
import dev.nixie.db.Database;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Profile;
import dev.nixie.secret.Passwords;
import dev.nixie.settings.Setting;
import dev.nixie.source.Finding;
import dev.nixie.source.Source;
import dev.nixie.source.Witness;
import dev.nixie.source.kafka.Cluster;
import dev.nixie.source.postgres.SqlWitness;
import dev.nixie.source.redis.RedisServer;
import dev.nixie.source.sqs.SqsAccount;
import dev.nixie.triage.Family;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Policy;
import dev.nixie.triage.Reasons;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Turns a profile's connections and sources into adapters. This is the list of them.
final class Sources implements AutoCloseable {
  private final Profile profile;
  private final Map<String, Connector> connectors = new LinkedHashMap<>();

  /// Checks every setting, and connects to nothing yet.
  Sources(Profile profile, Map<String, String> environment, Passwords passwords) {
    this.profile = profile;
    profile
        .connections()
        .forEach((name, keys) ->
            connectors.put(
                name,
                switch (Profile.kindOf(keys)) {
                  case POSTGRES ->
                      new Connector.Tables(
                          database(name, keys, environment, passwords),
                          name.equals(profile.audit()));
                  case KAFKA -> new KafkaConnector(new Cluster(name, keys), profile, this::named);
                  case SQS -> new Connector.Queues(new SqsAccount(name, keys));
                  case REDIS ->
                      new Connector.RedisStreams(
                          new RedisServer(name, keys, environment, passwords));
                }));
  }

  List<Family> families() {
    return profile.sources().stream().map(spec -> new Family(spec.name(), members(spec))).toList();
  }

  /// What the doctor checks on each connection, by name.
  Map<String, Supplier<List<Finding>>> checks() {
    var checks = new LinkedHashMap<String, Supplier<List<Finding>>>();
    connectors.forEach((name, connector) -> checks.put(name, connector::examine));
    return checks;
  }

  @Nullable Database auditDatabase() {
    return connectors.get(profile.audit()) instanceof Connector.Tables tables
        ? tables.database()
        : null;
  }

  @Override
  public void close() {
    connectors.values().forEach(Connector::close);
  }

  private Supplier<List<Origin>> members(Profile.SourceSpec spec) {
    Setting mapping = spec.mapping();
    Connector connector = requireNonNull(connectors.get(spec.connection()));
    var rules = new PayloadRules(mapping.get("payload"), connector.properties(), profile.mask());
    var reasons = new Reasons(profile.classes(), mapping);
    Policy policy = Policy.read(mapping);
    Setting confirm = mapping.get("confirm");
    Witness witness =
        confirm.isPresent() ? new SqlWitness(named(confirm.get("connection")), confirm) : null;
    Supplier<Map<String, Source>> sources = connector.sources(spec, rules);
    return () ->
        sources.get().entrySet().stream()
            .map(one ->
                new Origin(
                    spec.name() + (one.getKey().isEmpty() ? "" : "/" + one.getKey()),
                    one.getValue(),
                    rules,
                    reasons,
                    witness,
                    policy))
            .toList();
  }

  private Database named(Setting connection) {
    if (connectors.get(connection.text()) instanceof Connector.Tables tables) {
      return tables.database();
    }
    throw connection.problem("name one of the profile's PostgreSQL connections.");
  }

  static Database database(
      String name, Setting connection, Map<String, String> environment, Passwords passwords) {
    Setting blamed = connection.only("postgres", "kafka", "sqs", "redis", "ssh").get("postgres");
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
