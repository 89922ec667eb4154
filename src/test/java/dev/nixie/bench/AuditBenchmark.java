package dev.nixie.bench;

import dev.nixie.app.Wiring;
import dev.nixie.audit.AuditFilter;
import dev.nixie.console.Console;
import dev.nixie.demo.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/// Times reading and verifying a log of some size, beside psql.
record AuditBenchmark(LocalPostgres server, int items) {
  void run() throws IOException {
    String database = "log_" + items;
    Path home = Files.createTempDirectory(server.folder(), "log");
    Map<String, String> environment = Map.of("NIXIE_HOME", home.toString());
    Path profile =
        Files.writeString(
            home.resolve("log.yaml"),
            """
            connections: { store: { postgres: "%s" } }
            sources: { inbox: { connection: store, preset: inbox } }
            """
                .formatted(server.url("postgres", database)));
    psql("postgres", "create database " + database);
    Timed.nixie(environment, profile, "audit", "init");
    psql(
        database,
        """
        select count(nixie.append('revive', '{}', 0, 0, gen_random_uuid(), ids, array_fill(1, size), array_fill('sent'::text, size), ids,
          array_fill('{"attempts":10,"deaths":0,"time":1799052263573,"key":"evt_100905","reason":"PROVIDER.FAILURE","kind":"topUp","recipient":"usr_8104","amount":"CREDIT:10.00","version":"741"}'::text, size),
          array_fill(''::text, size), array_fill(''::text, size), '{}'))
        from (select array_agg('ibx_' || gen_random_uuid()) as ids, array[count(*)::int] as size from generate_series(0, %d) n group by n / 1000) batches
        """
            .formatted(items - 1));
    psql(database, "vacuum analyze");
    Figures.heading("A log of %,d items".formatted(items), "psql");
    Map<String, String> smallHeap =
        Map.of("NIXIE_HOME", home.toString(), "JDK_JAVA_OPTIONS", "-Xmx128m");
    Figures.compare(
        "`nixie audit verify` in a 128 MB heap (`\\copy`)",
        3,
        () -> Timed.nixie(smallHeap, profile, "audit", "verify").millis(),
        () -> psql(database, "\\copy nixie.item to /dev/null"));
    try (Console console = new Wiring(environment).open(profile)) {
      System.out.printf(
          "%nThe Audit tab's first page is read in %.1f ms.%n",
          Figures.median(
              21, () -> Timed.millis(() -> console.audit().page(AuditFilter.ALL, null, 200))));
    }
  }

  private double psql(String database, String sql) {
    return Timed.run(Map.of(), "psql", "-qX", server.url("postgres", database), "-c", sql).millis();
  }
}
