package dev.nixie.bench;

import static dev.nixie.bench.Figures.compare;
import static dev.nixie.bench.Figures.median;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/// Times the core and the command line beside psql on one server, in one run.
record TableBenchmark(Inbox inbox) {
  void run() {
    Figures.heading("%,d dead rows of %,d".formatted(inbox.rows, inbox.rows * 2), "psql");
    // Turn about, so that both meet the same load on the machine.
    var cores = new ArrayList<Map<String, Double>>();
    double copying =
        median(
            Figures.repeats(3, inbox.rows),
            () -> {
              cores.add(
                  Timed.probe(
                      inbox.environment, CoreProbe.class, inbox.profile.toString(), "usr_"));
              return inbox.psql("\\copy (" + Inbox.SELECT + ") to /dev/null").millis();
            });
    ToDoubleFunction<String> core =
        name -> median(cores.stream().mapToDouble(run -> run.get(name)));
    compare("Index complete, new process (`\\copy`)", core.applyAsDouble("index"), copying);
    compare("Group", core.applyAsDouble("group"), inbox.query(Inbox.GROUP));
    var orders = new LinkedHashMap<String, String>();
    orders.put("time", "received_at");
    orders.put("key", "key");
    orders.put("recipient", "operation ->> 'userId'");
    orders.put("amount", Inbox.AMOUNT);
    orders.forEach((name, order) -> {
      double sorting = inbox.query(Inbox.SELECT + " order by " + order + " limit 50");
      compare("Sort by " + name + ", first page", core.applyAsDouble("sort " + name), sorting);
      compare(
          "The same, before its order is prepared", core.applyAsDouble("prepare " + name), sorting);
    });
    double paging =
        inbox.query(Inbox.SELECT + " order by received_at limit 50 offset " + inbox.rows / 2);
    compare("Page in the middle", core.applyAsDouble("page"), paging);
    double searching = inbox.query(Inbox.SEARCH);
    compare("First search of payloads (`ILIKE`)", core.applyAsDouble("first search"), searching);
    compare("Later searches", core.applyAsDouble("search"), searching);
    commands();
    System.out.printf(
        "%nPeak resident memory: %,.0f MB for the index, %,.0f MB with payloads.%n",
        core.applyAsDouble("memory"), core.applyAsDouble("memory with payloads"));
  }

  private void commands() {
    compare(
        "`nixie groups`, whole process",
        Figures.repeats(3, inbox.rows),
        () -> inbox.nixie("groups").millis(),
        () -> inbox.psql(Inbox.GROUP).millis());
    Iterator<String> ids =
        inbox
            .psql("select id" + Inbox.DEAD + " and dead_letter_reason = 'STORE.FAILURE' limit 6")
            .out()
            .lines()
            .iterator();
    String update =
        "update inbox set status = 'pending', attempts = 0, dead_letter_reason = null where id = '%s'";
    compare(
        "`nixie revive --id`, whole process (bare `UPDATE`)",
        3,
        () -> inbox.nixie("revive", "--id", ids.next(), "--yes").millis(),
        () -> inbox.psql(update.formatted(ids.next())).millis());
  }
}
