package dev.nixie.bench;

import dev.nixie.db.Database;
import dev.nixie.demo.LocalPostgres;
import dev.nixie.demo.PaymentsService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/// Times whole runs, fully audited, beside the bare commands that do the same with no record.
final class RunBenchmark {
  private static final String REVIVE =
      "update inbox set status = 'pending', attempts = 0, dead_letter_reason = null where status = 'dead'";

  private final LocalPostgres server;
  private final int letters;
  private final Path home;
  private final Path profile;
  private final Map<String, String> environment;

  RunBenchmark(LocalPostgres server, int letters) throws IOException {
    this.server = server;
    this.letters = letters;
    this.home = Files.createTempDirectory(server.folder(), "run");
    this.environment = Map.of("NIXIE_HOME", home.toString());
    this.profile =
        Files.writeString(
            home.resolve("run.yaml"),
            """
            connections: { store: { postgres: "%s" } }
            sources: { inbox: { connection: store, preset: inbox } }
            """
                .formatted(server.url("postgres", "run")));
  }

  void run() throws IOException {
    makeTemplate();
    Figures.heading("Runs of %,d letters".formatted(letters), "bare");
    Figures.compare(
        "Table, `--all-at-once` (one `UPDATE`)",
        5,
        () -> afresh(() -> revive("--all-at-once")),
        () -> afresh(() -> psql("run", REVIVE)));
    Figures.compare(
        "Table, paced, until a tireless worker has applied all (the worker alone)",
        3,
        () -> afresh(() -> worked(() -> revive())),
        () ->
            afresh(() -> {
              psql("run", REVIVE);
              // Or the worker's plans would still take the table for all dead, and crawl.
              psql("run", "analyze inbox");
              return worked(() -> 0);
            }));
    try (var topic = new TopicBenchmark(server, letters)) {
      topic.reviveAll();
    }
  }

  private double revive(String... more) {
    return Timed.nixie(
            environment,
            profile,
            Stream.concat(Stream.of("revive", "--all", "--yes"), Stream.of(more))
                .toArray(String[]::new))
        .millis();
  }

  /// The worker takes 100 rows a sweep, and rests only when it finds none.
  private double worked(DoubleSupplier meanwhile) {
    try (Database database = server.connect("postgres", "run")) {
      var service = new PaymentsService(database);
      return Timed.millis(() -> {
        CompletableFuture<Double> other = CompletableFuture.supplyAsync(meanwhile::getAsDouble);
        for (int applied = 0; applied < letters && !other.isCompletedExceptionally(); ) {
          int taken = service.sweep();
          applied += taken;
          LockSupport.parkNanos(taken == 0 ? 5_000_000 : 0);
        }
        other.join();
      });
    }
  }

  /// On a new copy of the same database.
  private double afresh(DoubleSupplier work) {
    psql("postgres", "drop database if exists run with (force)");
    psql("postgres", "create database run template run_template");
    psql("run", "checkpoint");
    FileUtils.deleteQuietly(home.resolve("state").toFile());
    return work.getAsDouble();
  }

  private void makeTemplate() {
    psql("postgres", "drop database if exists run with (force)");
    psql("postgres", "drop database if exists run_template");
    psql("postgres", "create database run");
    try (Database admin = server.connect("postgres", "run")) {
      var service = new PaymentsService(admin);
      service.createTables();
      service.addDeadRows(1, letters * 2, true);
    }
    psql(
        "run",
        """
        delete from inbox where id not in (
          select id from inbox where dead_letter_reason = 'PROVIDER.FAILURE'
            and operation ->> 'kind' = 'topUp' and operation ->> 'source' <> ''
            and operation ->> 'amount' ~ '^CREDIT:[1-9][0-9]*[.][0-9][0-9]$' limit %d)
        """
            .formatted(letters));
    // An inbox lies on disk in the order in which it arrived.
    psql(
        "run",
        "create index arrival on inbox (received_at); cluster inbox using arrival; drop index arrival");
    psql("run", "vacuum analyze");
    Timed.nixie(environment, profile, "audit", "init");
    psql("postgres", "alter database run rename to run_template");
  }

  private double psql(String database, String sql) {
    return Timed.run(environment, "psql", "-qX", server.url("postgres", database), "-c", sql)
        .millis();
  }
}
