package dev.nixie.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PacingTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void brokenServiceGetsFiveOfTenThousandAndThenAHalt() {
    store.manyDead(1, 10_000);
    store.breakService("true");
    store.work(20);

    Ran ran = store.cli("ana", "revive", "--all", "--yes", "--json").exited(3);

    assertThat(ran.fields("id")).containsExactly("ibx_1", "ibx_2", "ibx_3", "ibx_4", "ibx_5");
    assertThat(ran.err())
        .contains(
            "halted",
            "of the trial's 5 died again",
            "9,995 not tried",
            "Died again: 5 × STORE.FAILURE",
            "In inbox.",
            "nixie runs resume 1");
    assertThat(run()).isEqualTo("halted 10000 0 0 5 9995");
    assertThat(store.cli("vic", "audit", "list", "--action", "halt").out()).contains("died again");
  }

  @Test
  void haltedRunResumesWithANewTrialAndNeverResendsWhatDied() {
    store.manyDead(1, 100);
    store.breakService("n <= 10");
    store.work(10);
    store.cli("ana", "revive", "--all", "--yes").exited(3);

    assertThat(store.cli("ben", "runs", "resume", "1", "--json").exited(3).json()).hasSize(5);
    assertThat(store.cli("ben", "runs", "resume", "1", "--json").succeeded().json()).hasSize(90);

    await().untilAsserted(() -> assertThat(run()).isEqualTo("done 100 90 0 10 0"));
  }

  @Test
  void trialIsSpreadOverTheKindsInThePlan() {
    store.manyDead(1, 40);
    store.sql(
        "update inbox set operation = operation || '{\"kind\": \"clawback\"}' where id in ('ibx_20', 'ibx_30', 'ibx_35')");
    store.sql(
        "update inbox set operation = operation || '{\"kind\": \"settlePayout\", \"sagaId\": \"s\", \"providerRef\": \"r\"}' where id = 'ibx_40'");
    store.source("{ connection: store, preset: inbox, time-to-die: 200ms }");

    Ran ran = store.cli("ana", "revive", "--all", "--yes", "--json").exited(3);

    assertThat(ran.fields("id")).containsExactly("ibx_1", "ibx_2", "ibx_20", "ibx_30", "ibx_40");
    assertThat(ran.err()).contains("No letter has had an outcome", "is the go-ahead");
    assertThat(run()).isEqualTo("waiting 40 0 5 0 35");
  }

  @Test
  void tenLettersGoAtOnce() {
    store.manyDead(1, 10);

    assertThat(store.cli("ana", "revive", "--all", "--yes", "--json").succeeded().json())
        .hasSize(10);
  }

  @Test
  void fewDeathsAmongManyAreEachTriedOnceAndTheRunEnds() {
    store.manyDead(1, 2_000);
    store.breakService("n % 39 = 0");
    store.work(1);

    store.cli("ana", "revive", "--all", "--idle", "500ms", "--yes").succeeded();

    await().untilAsserted(() -> assertThat(run()).isEqualTo("done 2000 1949 0 51 0"));
    assertThat(store.count("nixie.item where state = 'sent'")).isEqualTo(2_000);
  }

  @Test
  void liveRowsAreServedInEverySweepOfALongRun() {
    store.manyDead(1, 10_000);
    var servedLive = new CopyOnWriteArrayList<Long>();
    liveTraffic(servedLive);

    store.cli("ana", "revive", "--all", "--yes").succeeded();

    assertThat(servedLive).hasSizeGreaterThan(100).doesNotContain(0L);
  }

  @ParameterizedTest
  @ValueSource(ints = {500, 537, 596})
  void runHaltsWithinAHundredSendsOfTheFirstFailure(int lastGood) {
    store.manyDead(1, lastGood * 2);
    store.breakService("new.id like 'ibx%' and n > " + lastGood);
    liveTraffic(new ArrayList<>());

    Ran ran = store.cli("ana", "revive", "--all", "--yes", "--json").exited(3);

    assertThat(ran.json().size()).isBetween(lastGood + 11, lastGood + 100);
    assertThat(ran.err()).contains("of the last 50 died again");
  }

  @Test
  void allAtOnceHasNoTrialButStillHaltsAndIsLogged() {
    store.manyDead(1, 3_000);
    store.breakService("true");
    store.work(5);

    Ran ran =
        store
            .cli("ana", "revive", "--all", "--all-at-once", "--max-rate", "200", "--yes", "--json")
            .exited(3);

    assertThat(ran.json().size()).isBetween(40, 2_000);
    assertThat(store.cli("vic", "audit", "list", "--id", "ibx_1", "--action", "revive").out())
        .contains("all at once");
    assertThat(store.cli("ana", "runs", "resume", "1", "--json").exited(3).json())
        .as("a new trial")
        .hasSize(5);
    assertThat(store.cli("vic", "runs", "show", "1").out()).contains("at most 200 a second");
  }

  @Test
  void idleTakesNewArrivalsButNeverALetterThatItHasSent() throws Exception {
    store.manyDead(1, 3);
    store.breakService("n = 2");
    store.work(10);
    var ran =
        CompletableFuture.supplyAsync(() ->
            store.cli("ana", "revive", "--class", "transient", "--idle", "2s", "--yes", "--json"));
    await().until(() -> store.count("postings") == 2);

    store.manyDead(4, 30);
    store.dead("late", "OP.MALFORMED");

    assertThat(ran.get().succeeded().fields("id")).hasSize(30).doesNotHaveDuplicates();
    assertThat(store.cli("vic", "runs", "show", "1").out())
        .contains("Revive 3 letters in inbox, and 27 that came later", "CREDIT 30.00");
    assertThat(run()).isEqualTo("done 30 29 0 1 0");
    assertThat(store.status("ibx_late")).isEqualTo("dead");
  }

  @Test
  void idleWaitsForTheFirstLetterAndKeepsToTheMaximum() throws Exception {
    var ran =
        CompletableFuture.supplyAsync(() ->
            store.cli("ana", "revive", "--all", "--idle", "10s", "--max", "4", "--yes", "--json"));
    store.manyDead(1, 2);
    await().until(() -> store.count("inbox where status = 'pending'") == 2);
    store.manyDead(3, 9);

    assertThat(ran.get().succeeded().fields("id"))
        .containsExactly("ibx_1", "ibx_2", "ibx_3", "ibx_4");
  }

  @Test
  void riskDeniedRowsGoOneByOneOnly() {
    String first = store.dead("a", "RISK_DENIED");
    store.dead("b", "RISK_DENIED");

    Ran both =
        store
            .cli("ana", "revive", "--all", "--cause-fixed", "RISK_DENIED", "--yes", "--json")
            .exited(3);
    store.cli("ana", "revive", "--id", first, "--cause-fixed", "RISK_DENIED", "--yes").succeeded();

    assertThat(both.fields("why"))
        .hasSize(2)
        .allMatch(why -> why.contains("velocity limit") && why.contains("one by one"));
    assertThat(store.count("inbox where status = 'pending'")).isOne();
  }

  @Test
  void planNamesItsHazards() {
    store.manyDead(1, 12);
    store.sql("insert into idempotency values ('whk:k3', '{\"id\": \"txn_1\"}')");

    assertThat(store.cli("ana", "revive", "--all").exited(3).err())
        .contains(
            "Revive 12 letters", "CREDIT 12.00", "trial of 5", "1 × Already posted", "own reviver")
        .doesNotContain("may repeat");
    store.sql("drop table idempotency");
    assertThat(store.cli("ana", "revive", "--all").exited(3).err())
        .contains("a side effect may repeat");
  }

  @Test
  void constraintRefusesOnlyTheRowThatBreaksIt() {
    store.manyDead(1, 300);
    store.sql(
        "alter table inbox add constraint not_this check (id <> 'ibx_77' or status = 'dead')");
    store.work(5);

    Ran ran = store.cli("ana", "revive", "--all", "--yes", "--json").exited(3);

    assertThat(ran.fields("id", "outcome"))
        .hasSize(300)
        .filteredOn(line -> !line.endsWith("done"))
        .containsExactly("ibx_77 refused");
    assertThat(store.cli("vic", "runs", "show", "1").out()).contains("1 refused", "not_this");
  }

  @ParameterizedTest
  @CsvSource({
    "--idle, 5, its unit",
    "--max-rate, 0, above zero",
    "--max-rate, NaN, above zero",
    "--max-rate, 0.0001, slowest rate is 0.001",
    "--max-rate, fast, as in 20 or 0.5",
    "--max, 1k, whole number in digits",
    "--outstanding, 0, above zero",
    "--max, -1, above zero"
  })
  void badPaceIsAUsageError(String option, String value, String said) {
    assertThat(store.cli("ana", "revive", "--all", "--yes", option, value).exited(2).err())
        .contains(said);
  }

  /// A worker that takes the 100 oldest rows at each sweep, while 20 live ones arrive between
  /// sweeps.
  private void liveTraffic(List<Long> servedLive) {
    Runnable arrive =
        () ->
            store.sql(
                """
                insert into inbox (id, key, operation, received_at)
                select 'live_' || key, key, replace(?, 'KEY', key)::jsonb, ?
                from (select 'x' || (random() * 1e8)::int || md5(random()::text) as key from generate_series(1, 20)) keys
                """,
                Store.topUp("KEY", "CREDIT:1.00"),
                System.currentTimeMillis());
    arrive.run();
    store.every(
        250,
        () -> {
          List<PaymentsService.Claim> claims = store.service.claim();
          servedLive.add(claims.stream().filter(claim -> claim.id().startsWith("live")).count());
          store.service.apply(claims);
          arrive.run();
        });
  }

  private String run() {
    return store
        .cli("ben", "runs", "--json")
        .succeeded()
        .fields("state", "total", "confirmed", "waiting", "diedAgain", "left")
        .getFirst();
  }
}
