package dev.nixie.bench;

import static dev.nixie.bench.Figures.compare;
import static dev.nixie.bench.Figures.median;
import static java.util.stream.Collectors.toMap;

import dev.nixie.db.Database;
import dev.nixie.demo.LocalPostgres;
import dev.nixie.demo.PaymentsService;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.regex.Pattern;

/// Times Nixie beside psql on one server, in one run.
final class TableBenchmark {
  private static final String COLUMNS =
      """
      id, xmin, key, dead_letter_reason, attempts + 1, received_at, operation ->> 'kind', \
      operation ->> 'userId', operation ->> 'amount'""";
  private static final String DEAD = " from inbox where status = 'dead'";
  private static final String AMOUNT =
      "split_part(operation ->> 'amount', ':', 1), nullif(split_part(operation ->> 'amount', ':', 2), '')::numeric";
  private static final String GROUP =
      """
      select dead_letter_reason, split_part(operation ->> 'amount', ':', 1), count(*), min(received_at), \
      sum(nullif(split_part(operation ->> 'amount', ':', 2), '')::numeric)"""
          + DEAD
          + " group by 1, 2";

  private final LocalPostgres server;
  private final String database;
  private final int rows;
  private final Path profile;
  private final Map<String, String> environment;

  TableBenchmark(LocalPostgres server, int rows) throws IOException {
    this.server = server;
    this.rows = rows;
    this.database = "rows_" + rows;
    this.environment = Map.of("NIXIE_HOME", server.folder().toString());
    this.profile =
        Files.writeString(
            server.folder().resolve(database + ".yaml"),
            """
            connections: { store: { postgres: "%s" } }
            sources: { inbox: { connection: store, preset: inbox } }
            """
                .formatted(server.url("postgres", database)));
  }

  void run() {
    fill();
    Figures.heading("%,d dead rows of %,d".formatted(rows, rows * 2), "psql");
    String copy = "\\copy (select " + COLUMNS + DEAD + ") to /dev/null";
    psql(copy);
    // Turn about, so that both meet the same load on the machine.
    var cores = new ArrayList<Map<String, Double>>();
    double copying =
        median(
            5,
            () -> {
              cores.add(probe(CoreProbe.class));
              return psql(copy).millis();
            });
    ToDoubleFunction<String> core =
        name -> median(cores.stream().mapToDouble(run -> run.get(name)));
    Map<String, Double> window = probe(WindowProbe.class);
    double grouping = query(GROUP);

    compare("Index complete, new process (`\\copy`)", core.applyAsDouble("index"), copying);
    compare("Group", core.applyAsDouble("group"), grouping);
    var orders = new LinkedHashMap<String, String>();
    orders.put("time", "received_at");
    orders.put("key", "key");
    orders.put("recipient", "operation ->> 'userId'");
    orders.put("amount", AMOUNT);
    orders.forEach(
        (name, order) -> {
          double sorting = query("select " + COLUMNS + DEAD + " order by " + order + " limit 50");
          compare("Sort by " + name + ", first page", core.applyAsDouble("sort " + name), sorting);
          compare(
              "The same, before its order is prepared",
              core.applyAsDouble("prepare " + name),
              sorting);
        });
    double paging =
        query("select " + COLUMNS + DEAD + " order by received_at limit 50 offset " + rows / 2);
    compare("Page in the middle", core.applyAsDouble("page"), paging);
    double searching = query("select id" + DEAD + " and operation::text ilike '%usr_4242%'");
    compare("First search of payloads (`ILIKE`)", core.applyAsDouble("first search"), searching);
    compare("Later searches", core.applyAsDouble("search"), searching);
    compare(
        "Window: click a group, until drawn",
        window.get("group"),
        query(
            "select "
                + COLUMNS
                + DEAD
                + " and dead_letter_reason = 'PROVIDER.FAILURE' order by received_at limit 50"));
    compare(
        "Window: sort by amount, until drawn",
        window.get("sort"),
        query("select " + COLUMNS + DEAD + " order by " + AMOUNT + " limit 50"));
    compare(
        "Window: jump to the end, until drawn",
        window.get("end"),
        query("select " + COLUMNS + DEAD + " order by received_at desc limit 50"));
    commands();
    System.out.printf(
        "%nWindow: first groups %,.0f ms and all of them %,.0f ms after launch; a revive shows as sent after %,.0f ms.%n",
        window.get("first"), window.get("complete"), window.get("revive"));
    System.out.printf(
        "Peak resident memory without payloads: %,.0f MB for the index, %,.0f MB with the window.%n",
        core.applyAsDouble("memory"), window.get("memory"));
  }

  private void commands() {
    compare(
        "`nixie groups`, whole process",
        median(3, () -> nixie("groups").millis()),
        median(3, () -> psql(GROUP).millis()));
    Iterator<String> ids =
        psql("select id" + DEAD + " and dead_letter_reason = 'STORE.FAILURE' limit 6")
            .out()
            .lines()
            .iterator();
    String update =
        "update inbox set status = 'pending', attempts = 0, dead_letter_reason = null where id = '%s'";
    compare(
        "`nixie revive --id`, whole process (bare `UPDATE`)",
        median(3, () -> nixie("revive", "--id", ids.next(), "--yes").millis()),
        median(3, () -> psql(update.formatted(ids.next())).millis()));
  }

  /// Every other row is dead, so that no page can be skipped.
  private void fill() {
    Timed.run(
        environment,
        "psql",
        "-qX",
        server.url("postgres", "postgres"),
        "-c",
        "create database " + database);
    try (Database admin = server.connect("postgres", database)) {
      var service = new PaymentsService(admin);
      service.createTables();
      service.addDeadRows(1, rows * 2, true);
    }
    psql(
        """
        alter table inbox
          alter status type text using case when key ~ '[02468]$' then 'applied' else status end,
          alter dead_letter_reason type text
            using case when key ~ '[02468]$' then null else dead_letter_reason end
        """);
    psql("vacuum analyze");
    psql("checkpoint");
    nixie("audit", "init");
  }

  private Timed psql(String sql) {
    return Timed.run(environment, "psql", "-qXAt", server.url("postgres", database), "-c", sql);
  }

  /// As psql's own timer has it, without the cost of starting psql.
  private double query(String sql) {
    String out =
        Timed.run(
                environment,
                "psql",
                "-qX",
                server.url("postgres", database),
                "-o",
                "/dev/null",
                "-c",
                "\\timing on",
                "-c",
                sql,
                "-c",
                sql,
                "-c",
                sql)
            .out();
    return median(
        Pattern.compile("Time: ([\\d.]+)")
            .matcher(out)
            .results()
            .mapToDouble(time -> Double.parseDouble(time.group(1))));
  }

  private Timed nixie(String... arguments) {
    return Timed.nixie(environment, profile, arguments);
  }

  /// Runs a probe in a JVM of its own, with the program's own options.
  private Map<String, Double> probe(Class<?> probe) {
    return Timed.run(
            environment,
            Timed.JAVA,
            "@packaging/jvm.options",
            "-XX:AOTCache=target/launcher/app.aot",
            "-Dglass.platform=Headless",
            "-Dprism.order=sw",
            "-cp",
            "target/launcher/app.jar:target/test-classes",
            probe.getName(),
            profile.toString())
        .out()
        .lines()
        .map(line -> line.split("="))
        .collect(toMap(pair -> pair[0], pair -> Double.parseDouble(pair[1])));
  }
}
