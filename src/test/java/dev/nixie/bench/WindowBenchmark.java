package dev.nixie.bench;

import static dev.nixie.bench.Figures.compare;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/// Times the window under Xvfb beside psql, and watches its frames and its memory.
record WindowBenchmark(Inbox inbox) {
  void run() throws IOException {
    Map<String, Double> window = inbox.onScreen(WindowProbe.class, "usr_");
    Figures.heading("The window on %,d dead rows, until drawn".formatted(inbox.rows), "psql");
    double grouping = inbox.query(Inbox.GROUP);
    compare("First groups, from launch (`GROUP BY`)", window.get("first"), grouping);
    compare("All groups, from launch", window.get("complete"), grouping);
    compare(
        "Click a group",
        window.get("group"),
        inbox.query(
            Inbox.SELECT
                + " and dead_letter_reason = 'PROVIDER.FAILURE' order by received_at limit 50"));
    compare(
        "Sort by amount",
        window.get("sort"),
        inbox.query(Inbox.SELECT + " order by " + Inbox.AMOUNT + " limit 50"));
    compare(
        "Jump to the end",
        window.get("end"),
        inbox.query(Inbox.SELECT + " order by received_at desc limit 50"));
    compare("A later search (`ILIKE`)", window.get("search"), inbox.query(Inbox.SEARCH));
    System.out.printf("%n| Frames during | All | Over 50 ms | Longest |%n|---|--:|--:|--:|%n");
    for (String time : List.of("the first scan", "gestures", "a run")) {
      System.out.printf(
          "| %s | %,.0f | %,.0f | %,.0f ms |%n",
          time,
          window.get(time + " frames"),
          window.get(time + " late"),
          window.get(time + " longest"));
    }
    System.out.printf(
        "%nA revive shows as sent after %,.0f ms. Peak resident memory: %,.0f MB, and %,.0f MB with payloads.%n",
        window.get("revive"), window.get("memory"), window.get("memory with payloads"));
  }

  /// Each minute the window scans again, after one row in a hundred has died anew.
  void soak(int minutes) throws IOException {
    try (ScheduledExecutorService service = Executors.newSingleThreadScheduledExecutor()) {
      service.scheduleAtFixedRate(
          () ->
              inbox.psql(
                  "update inbox set attempts = attempts + 1 where status = 'dead' and random() < 0.01"),
          30,
          60,
          TimeUnit.SECONDS);
      System.out.printf(
          "%nThe window on %,d dead rows, refreshed each minute%n%n| Minute | Resident |%n|--:|--:|%n",
          inbox.rows);
      inbox
          .onScreen(SoakProbe.class, Integer.toString(minutes))
          .forEach((minute, memory) -> System.out.printf("| %s | %,.0f MB |%n", minute, memory));
    }
  }
}
