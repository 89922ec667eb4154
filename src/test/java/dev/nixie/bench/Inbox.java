package dev.nixie.bench;

import dev.nixie.db.Database;
import dev.nixie.demo.LocalPostgres;
import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Screen;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// A database of its own, filled with the [Mix], and the ways to time work on it.
final class Inbox {
  static final String DEAD = " from inbox where status = 'dead'";
  static final String AMOUNT =
      "split_part(operation ->> 'amount', ':', 1), nullif(split_part(operation ->> 'amount', ':', 2), '')::numeric";
  static final String SELECT =
      """
      select id, xmin, key, dead_letter_reason, attempts + 1, received_at, operation ->> 'kind', \
      operation ->> 'userId', operation ->> 'amount'\
      """
          + DEAD;
  static final String GROUP =
      """
      select dead_letter_reason, split_part(operation ->> 'amount', ':', 1), count(*), min(received_at), \
      sum(nullif(split_part(operation ->> 'amount', ':', 2), '')::numeric)\
      """
          + DEAD
          + " group by 1, 2";
  static final String SEARCH = "select id" + DEAD + " and operation::text ilike '%usr_42424%'";

  final int rows;
  final Path profile;
  final Map<String, String> environment;
  private final String url;

  /// @param rows how many are dead
  Inbox(LocalPostgres server, int rows) throws IOException {
    String database = "rows_" + rows;
    this.rows = rows;
    this.url = server.url("postgres", database);
    this.environment = Map.of("NIXIE_HOME", server.folder().toString());
    this.profile =
        Files.writeString(
            server.folder().resolve(database + ".yaml"),
            """
            connections: { store: { postgres: "%s" } }
            sources: { inbox: { connection: store, preset: inbox } }
            """
                .formatted(url));
    Timed.run(
        environment,
        "psql",
        "-qX",
        server.url("postgres", "postgres"),
        "-c",
        "create database " + database);
    try (Database admin = server.connect("postgres", database)) {
      new PaymentsService(admin).createTables();
    }
    psql(Mix.inboxSql(rows));
    psql("vacuum analyze");
    psql("checkpoint");
    nixie("audit", "init");
  }

  Timed psql(String sql) {
    return Timed.run(environment, "psql", "-qXAt", url, "-c", sql);
  }

  /// As psql's own timer has it, without the cost of starting psql.
  double query(String sql) {
    var command =
        new ArrayList<>(List.of("psql", "-qX", url, "-o", "/dev/null", "-c", "\\timing on"));
    Collections.nCopies(Figures.repeats(3, rows), List.of("-c", sql)).forEach(command::addAll);
    return Figures.median(
        Pattern.compile("Time: ([\\d.]+)")
            .matcher(Timed.run(environment, command.toArray(String[]::new)).out())
            .results()
            .mapToDouble(time -> Double.parseDouble(time.group(1))));
  }

  Timed nixie(String... arguments) {
    return Timed.nixie(environment, profile, arguments);
  }

  /// Runs a probe that opens the window, on a screen of its own.
  Map<String, Double> onScreen(Class<?> probe, String argument) throws IOException {
    try (var screen = new Screen()) {
      var shown = new HashMap<>(environment);
      shown.put("DISPLAY", screen.name);
      return Timed.probe(shown, probe, profile.toString(), argument);
    }
  }
}
