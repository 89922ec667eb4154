package dev.nixie.app;

import dev.nixie.db.Database;
import dev.nixie.payload.PayloadRules;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.Finding;
import dev.nixie.source.Source;
import dev.nixie.source.postgres.ServerDoctor;
import dev.nixie.source.postgres.TableSource;
import dev.nixie.source.redis.RedisServer;
import dev.nixie.source.redis.Streams;
import dev.nixie.source.sqs.QueueSource;
import dev.nixie.source.sqs.QueueSpec;
import dev.nixie.source.sqs.SqsAccount;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// One connection of a profile, and the adapter for its sources.
interface Connector extends AutoCloseable {
  /// The keys that every source but a table may have.
  List<String> SHARED =
      List.of(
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

  /// Checks the source's keys, and connects to nothing yet. The supplier gives what the source
  /// stands for, by the end of each one's name, which is empty where there is only one.
  Supplier<Map<String, Source>> sources(Profile.SourceSpec spec, PayloadRules rules);

  /// What the doctor finds.
  List<Finding> examine();

  /// Settings for a schema registry.
  default Map<String, String> properties() {
    return Map.of();
  }

  @Override
  void close();

  /// Fails on a key that is neither one of these nor shared.
  static Setting only(Setting source, List<String> own) {
    return source.only(Stream.concat(own.stream(), SHARED.stream()).toArray(String[]::new));
  }

  /// PostgreSQL.
  record Tables(Database database, boolean holdsLog) implements Connector {
    @Override
    public Supplier<Map<String, Source>> sources(Profile.SourceSpec spec, PayloadRules rules) {
      Map<String, Source> table =
          Map.of("", new TableSource(database, spec.mapping(), rules, holdsLog));
      return () -> table;
    }

    @Override
    public List<Finding> examine() {
      return ServerDoctor.examine(database);
    }

    @Override
    public void close() {
      database.close();
    }
  }

  /// SQS.
  record Queues(SqsAccount account) implements Connector {
    @Override
    public Supplier<Map<String, Source>> sources(Profile.SourceSpec spec, PayloadRules rules) {
      Map<String, Source> queue =
          Map.of(
              "",
              new QueueSource(
                  account, QueueSpec.read(only(spec.mapping(), QueueSpec.KEYS), rules)));
      return () -> queue;
    }

    /// A login may use its queues without being able to list any, so only its sources are asked.
    @Override
    public List<Finding> examine() {
      return List.of(Finding.fine("It is " + account.title() + "."));
    }

    @Override
    public void close() {
      account.close();
    }
  }

  /// Redis.
  record RedisStreams(RedisServer server) implements Connector {
    @Override
    public Supplier<Map<String, Source>> sources(Profile.SourceSpec spec, PayloadRules rules) {
      return new Streams(server, only(spec.mapping(), Streams.KEYS), rules)::find;
    }

    @Override
    public List<Finding> examine() {
      return List.of(Finding.fine(server.title() + " answers."));
    }

    @Override
    public void close() {
      server.close();
    }
  }
}
