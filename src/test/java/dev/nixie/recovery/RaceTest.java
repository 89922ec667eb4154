package dev.nixie.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import dev.nixie.letter.Action;
import dev.nixie.letter.ReasonClass;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.triage.Selection;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RaceTest {
  private static final int ROUNDS = 25;

  @RegisterExtension final Store store = Store.withLog();

  @Test
  void ofTwoOperatorsOneWinsAndTheOtherIsToldWho() throws Exception {
    Console ana = store.console("ana");
    Console ben = store.console("ben");
    for (int round = 0; round < ROUNDS; round++) {
      String id = store.dead("k" + round, "STORE.FAILURE");
      Plan revive = plan(ana, Action.REVIVE, id);
      Plan settle = plan(ben, Action.SETTLE, id);

      List<Outcome> both = together(() -> run(ana, revive), () -> run(ben, settle));

      boolean anaWon = both.getFirst().kind() == Outcome.Kind.DONE;
      Outcome loser = both.get(anaWon ? 1 : 0);
      assertThat(both)
          .extracting(Outcome::kind)
          .containsExactlyInAnyOrder(Outcome.Kind.DONE, Outcome.Kind.REFUSED);
      assertThat(loser.why()).contains(anaWon ? "Revived by ana" : "Settled by ben");
      assertThat(store.status(id)).isEqualTo(anaWon ? "pending" : "applied");
    }
    assertThat(store.count("nixie.item")).isEqualTo(ROUNDS);
    assertThat(ana.audit().verify().isSound()).isTrue();
  }

  @Test
  void twoBulkRunsOverTheSameRowsSendEachOnce() throws Exception {
    store.service.addDeadRows(1, 2_500, true);
    Console ana = store.console("ana");
    Console ben = store.console("ben");
    Selection passing = Selection.UNHANDLED.inClass(ReasonClass.TRANSIENT);
    Request all = Request.of(Action.REVIVE).withPace(new Pace(1e9, 0, true, false));
    Plan first = ana.plan(all, passing);
    Plan second = ben.plan(all, passing);

    List<Report> reports =
        together(() -> ana.run(first, _ -> {}).execute(), () -> ben.run(second, _ -> {}).execute());

    assertThat(reports.get(0).done() + reports.get(1).done())
        .isEqualTo(first.going().size())
        .isEqualTo(store.count("nixie.item"));
    assertThat(ana.audit().verify().isSound()).isTrue();
  }

  @Test
  void reviverRacingASettleNeverPaysTwice() throws Exception {
    Console ana = store.console("ana");
    var random = new Random(7);
    for (int round = 0; round < ROUNDS; round++) {
      String id = store.dead("k" + round, "STORE.FAILURE");
      Plan settle = plan(ana, Action.SETTLE, id);
      int postedBefore = store.count("postings");
      // The settle takes some round trips, so the reviver gets as many to land anywhere among them.
      int delay = random.nextInt(12);

      Outcome outcome =
          together(
                  () -> run(ana, settle),
                  () -> {
                    IntStream.range(0, delay).forEach(_ -> store.one("select 1"));
                    store.reviveDead(10);
                    store.service.sweep();
                    return null;
                  })
              .getFirst();
      store.reviveDead(10);
      store.service.sweep();

      int paidByHand = outcome.kind() == Outcome.Kind.DONE ? 1 : 0;
      assertThat(paidByHand + store.count("postings") - postedBefore).as(outcome.why()).isOne();
    }
  }

  @Test
  void settleIsRefusedWhenTheReviverGotThereFirst() {
    Console ana = store.console("ana");
    Plan settle = plan(ana, Action.SETTLE, store.dead("a", "STORE.FAILURE"));

    store.reviveDead(1);

    assertThat(run(ana, settle).why()).contains("reviver");
    assertThat(store.count("idempotency")).isZero();
  }

  @Test
  void settleWaitsForAPaymentInFlightAndIsThenRefused() throws Exception {
    Console ana = store.console("ana");
    String id = store.dead("a", "STORE.FAILURE");
    Plan settle = plan(ana, Action.SETTLE, id);
    Connection worker = store.session();
    worker
        .createStatement()
        .execute("insert into idempotency values ('whk:a', '{\"id\": \"txn_1\"}')");

    CompletableFuture<Outcome> outcome = CompletableFuture.supplyAsync(() -> run(ana, settle));
    await()
        .pollInterval(Duration.ofMillis(10))
        .until(() -> store.count("pg_locks where not granted") > 0);
    store.reviveDead(10);
    worker.commit();

    assertThat(outcome.get().why()).contains("may already have posted");
    assertThat(store.status(id)).isEqualTo("dead");
  }

  @Test
  void rowThatChangedSinceItWasShownIsRefusedWithWhatChanged() {
    Console ana = store.console("ana");
    Plan edited = plan(ana, Action.REVIVE, store.dead("a", "STORE.FAILURE"));
    Plan sameAgain = plan(ana, Action.REVIVE, store.dead("b", "STORE.FAILURE"));

    store.sql(
        "update inbox set operation = operation || '{\"amount\": \"CREDIT:999.00\"}' where key = 'a'");
    store.sql("update inbox set attempts = attempts where key = 'b'");

    assertThat(run(ana, edited).why()).contains("amount was CREDIT:120.00 and is CREDIT:999.00");
    assertThat(run(ana, sameAgain).why()).contains("changed since it was shown");
    assertThat(store.count("inbox where status = 'dead'")).isEqualTo(2);
  }

  @Test
  void lockedRowIsBusyAndIsNotWaitedForWithoutEnd() throws SQLException {
    Console ana = store.console("ana");
    Plan revive = plan(ana, Action.REVIVE, store.dead("a", "STORE.FAILURE"));

    store.session().createStatement().execute("select from inbox for update");

    assertThat(run(ana, revive).why()).contains("busy");
  }

  @Test
  void lockedRowHoldsUpNoOtherOfItsBatch() throws SQLException {
    Console ana = store.console("ana");
    List.of("a", "b", "c").forEach(key -> store.dead(key, "STORE.FAILURE"));
    Plan revive = ana.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);

    store.session().createStatement().execute("select from inbox where key = 'b' for update");

    assertThat(ana.run(revive, _ -> {}).execute().done()).isEqualTo(2);
    assertThat(store.one("select key from inbox where status = 'dead'")).isEqualTo("b");
    assertThat(store.count("nixie.item")).isEqualTo(2);
  }

  @Test
  void triggerThatMovesARowAndDropsTheUpdateLeavesNoChangeWithoutAnEntry() {
    String id = store.dead("a", "STORE.FAILURE");
    store.sql(
        """
        create function move() returns trigger language plpgsql security definer as $$
        begin insert into postings values (new.id); return null; end $$;
        create trigger move before update on inbox for each row execute function move()
        """);
    Console ana = store.console("ana");

    assertThat(run(ana, plan(ana, Action.REVIVE, id)).why()).contains("dropped the update");

    assertThat(store.count("postings")).isZero();
  }

  @Test
  void closingLeavesNoMultixactForTheServiceToLookUp() {
    String id = store.dead("a", "STORE.FAILURE");
    String age = "select mxid_age(relminmxid) from pg_class where oid = 'inbox'::regclass";
    String before = store.one(age);

    Console ana = store.console("ana");
    assertThat(run(ana, plan(ana, Action.SKIP, id)).kind()).isEqualTo(Outcome.Kind.DONE);

    assertThat(store.one(age)).isEqualTo(before);
  }

  @Test
  void planIsFrozenWhenMoreRowsArrive() {
    Console ana = store.console("ana");
    store.dead("a", "STORE.FAILURE");
    Plan plan = ana.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    String later = store.dead("b", "STORE.FAILURE");

    assertThat(ana.run(plan, _ -> {}).execute().done()).isOne();
    assertThat(store.status(later)).isEqualTo("dead");
  }

  @Test
  void stoppedRunAccountsForEveryLetter() {
    store.service.addDeadRows(1, 9_500, true);
    Console ana = store.console("ana");
    Plan plan = ana.plan(Request.of(Action.SKIP).withNote("n"), Selection.UNHANDLED);
    var run = new AtomicReference<Run>();
    run.set(ana.run(plan, _ -> run.get().stop()));

    Report report = run.get().execute();

    assertThat(report.done()).isEqualTo(8_000).isEqualTo(store.count("idempotency"));
    assertThat(report.untried()).isEqualTo(1_500);
  }

  @ParameterizedTest
  @CsvSource({
    "BEFORE_THE_CLIENT_HEARS, DONE, pending, 1",
    "BEFORE_THE_SERVER_HEARS, IN_DOUBT, dead, 0"
  })
  void connectionLostAtTheCommitIsResolvedByTheLog(
      Link.Cut cut, Outcome.Kind kind, String status, int entries) {
    Link link = store.throughLink();
    Console ana = store.console("ana");
    String id = store.dead("a", "STORE.FAILURE");
    Plan revive = plan(ana, Action.REVIVE, id);

    link.cutAt("nixie.append", cut);

    assertThat(run(ana, revive).kind()).isEqualTo(kind);
    assertThat(store.status(id)).isEqualTo(status);
    assertThat(store.count("nixie.item")).isEqualTo(entries);
  }

  private static Plan plan(Console console, Action action, String id) {
    return console.plan(Request.of(action).withNote("n"), Selection.UNHANDLED.withIds(Set.of(id)));
  }

  private static Outcome run(Console console, Plan plan) {
    var outcomes = new ArrayList<Outcome>();
    console.run(plan, outcomes::add).execute();
    assertThat(outcomes).hasSize(1);
    return outcomes.getFirst();
  }

  private static <T> List<T> together(Callable<T> one, Callable<T> other) throws Exception {
    var start = new CyclicBarrier(2);
    try (ExecutorService threads = Executors.newFixedThreadPool(2)) {
      List<Future<T>> both =
          Stream.of(one, other)
              .map(job ->
                  threads.submit(() -> {
                    start.await();
                    return job.call();
                  }))
              .toList();
      return Arrays.asList(both.get(0).get(), both.get(1).get());
    }
  }
}
