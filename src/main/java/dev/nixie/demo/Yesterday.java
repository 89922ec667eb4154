package dev.nixie.demo;

import dev.nixie.console.Console;
import dev.nixie.db.Database;
import dev.nixie.letter.Action;
import dev.nixie.letter.ReasonClass;
import dev.nixie.payload.Edit;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.triage.Selection;
import java.util.Set;

/// Plays yesterday's incident through real actions, with the log's clock set back.
final class Yesterday {
  private static final int ROWS = 300;
  private static final int FIRST = 9_000_001;

  private final Database database;
  private final PaymentsService service;
  private final Console console;

  Yesterday(Database database, PaymentsService service, Console console) {
    this.database = database;
    this.service = service;
    this.console = console;
  }

  /// The inbox must have no dead rows yet, and has none afterwards.
  void play() {
    String append =
        database
            .query("select pg_get_functiondef('nixie.append'::regproc)", row -> row.getString(1))
            .getFirst();
    run("create table nixie.clock as select now() - interval '26 h' as at");
    run(
        append.replace(
            "clock_timestamp()", "(select at + last.seq * interval '1 ms' from nixie.clock)"));
    service.addDeadRows(FIRST, FIRST + ROWS - 1, true);
    run("update inbox set received_at = received_at - 26 * 3600000");
    console.incidents().open("Top-ups missing after the ledger deploy", "INC-2040");
    later(() ->
        console
            .incidents()
            .note("The ledger's lock timeouts began with deploy 7738. Rolling back."));
    later(() -> {});
    later(() ->
        act(
            Request.of(Action.REVIVE)
                .withExtent(10, null)
                .withNote("Rollback is out, trying a few"),
            all().inClass(ReasonClass.TRANSIENT)));
    later(() ->
        act(
            Request.of(Action.REVIVE).withNote("Lock contention is over"),
            all().inClass(ReasonClass.TRANSIENT)));
    later(() ->
        act(
            Request.of(Action.FIX)
                .withEdit(Edit.replace("/amount", "USD", "CREDIT"))
                .withNote("The provider's mapping sent USD for credits"),
            all().withReason("OP.MALFORMED")));
    later(() ->
        act(
            Request.of(Action.REVIVE)
                .withCausesFixed(Set.of("CONFIG.INVALID"))
                .withNote("Rates restored"),
            all().withReason("CONFIG.INVALID")));
    later(() ->
        act(
            Request.of(Action.SKIP).withNote("The provider has confirmed this as fraud"),
            all().withReason("RISK_DENIED")));
    later(() -> act(Request.of(Action.SETTLE).withNote("Finance pays the rest by hand"), all()));
    later(() -> {});
    console.incidents().close("Everything is applied or with finance.");
    run(append + "; drop table nixie.clock");
  }

  private static Selection all() {
    return Selection.UNHANDLED.inSource("inbox");
  }

  private void later(Runnable step) {
    run("update nixie.clock set at = at + interval '130 s'");
    step.run();
    console.incidents().count();
  }

  private void act(Request request, Selection letters) {
    boolean many =
        request.action().sends()
            && Math.min(request.extent().max(), console.readAll(letters).count()) > Pace.FEW;
    console
        .run(
            console.plan(
                request.withPace(new Pace(Pace.DEFAULT.maxRate(), 0, many, false)), letters),
            _ -> {})
        .execute();
    while (service.sweep() > 0) {
      run("update nixie.clock set at = at + interval '10 s'");
    }
  }

  private void run(String sql) {
    database.transaction(() -> database.query(sql, _ -> true));
  }
}
