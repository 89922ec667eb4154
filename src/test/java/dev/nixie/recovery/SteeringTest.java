package dev.nixie.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SteeringTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void anotherOperatorPausesRepacesAndResumesARun() throws Exception {
    store.manyDead(1, 500);
    CompletableFuture<Ran> ana = slowRun();

    assertThat(store.cli("ben", "runs", "resume", "1").exited(1).err())
        .contains("alive, in the hands of ana");
    store.cli("vic", "runs", "pause", "1").exited(1);
    store.cli("ben", "runs", "pause", "1", "--note", "deploying").succeeded();
    int sent = sent();

    assertThat(ana.get().exited(3).err()).contains("paused by ben");
    assertThat(sent()).isEqualTo(sent);
    store.cli("ben", "runs", "pace", "1", "--all-at-once").succeeded();
    assertThat(store.cli("ben", "runs", "resume", "1", "--json").succeeded().json())
        .hasSize(500 - sent);
    assertThat(store.cli("vic", "runs", "show", "1").out())
        .contains("done", "500 sent, waiting", "Paused by ben", "deploying", "Resumed by ben");
    store.cli("vic", "audit", "verify").succeeded();
  }

  @Test
  void holderTakesUpANewPaceWithoutStopping() throws Exception {
    store.manyDead(1, 5_000);
    CompletableFuture<Ran> ana = slowRun();

    store.cli("ben", "runs", "pace", "1", "--all-at-once").succeeded();

    ana.get().succeeded();
    assertThat(sent()).isEqualTo(5_000);
  }

  @Test
  void newPaceKeepsTheLimitsThatItDoesNotName() throws Exception {
    store.manyDead(1, 500);
    CompletableFuture<Ran> ana = slowRun();
    store.cli("ben", "runs", "pause", "1").succeeded();
    ana.get().exited(3);

    assertThat(store.cli("ben", "runs", "pace", "1", "--outstanding", "20").out())
        .contains("Pace: 20 at a time · at most 10 a second.");
    assertThat(store.cli("ben", "runs", "pace", "1", "--max-rate", "3").out())
        .contains("Pace: 20 at a time · at most 3 a second.");
    assertThat(store.cli("ben", "runs", "pace", "1", "--own").out())
        .contains("Pace: as fast as the service clears them.");
  }

  @Test
  void stoppedRunCannotBeResumed() throws Exception {
    store.manyDead(1, 500);
    CompletableFuture<Ran> ana = slowRun();

    store.cli("ben", "runs", "stop", "1").succeeded();

    assertThat(ana.get().exited(3).err()).contains("stopped by ben");
    assertThat(store.cli("ana", "runs", "resume", "1").exited(1).err()).contains("is stopped");
    assertThat(store.cli("ana", "runs", "stop", "99").exited(1).err()).contains("no run 99");
  }

  @Test
  void frozenWorkstationSendsNoFurtherBatchOnceItsRunIsTakenOver() throws Exception {
    store.manyDead(1, 500);
    Process ana =
        store.process("ana", "revive", "--all", "--all-at-once", "--max-rate", "20", "--yes");
    await().until(() -> sent() > 0);
    signal("STOP", ana);

    // This waits the silence out, and takes one letter at a time.
    var ben =
        CompletableFuture.supplyAsync(
            () -> store.cli("ben", "runs", "resume", "1", "--all-at-once", "--max-rate", "5"));
    await()
        .atMost(Duration.ofSeconds(30))
        .until(() -> store.count("nixie.entry where action = 'take-over'") == 1);
    signal("CONT", ana);

    assertThat(ana.waitFor()).isEqualTo(3);
    store.cli("ben", "runs", "pace", "1", "--all-at-once").succeeded();
    ben.get().succeeded();
    assertThat(
            store.count(
                "nixie.entry where action = 'revive' and db_user = 'ana' and seq > (select seq from nixie.entry where action = 'take-over')"))
        .isZero();
    assertThat(sent()).isEqualTo(500).isEqualTo(store.count("nixie.item"));
  }

  @Test
  void interruptedProcessPausesItsRun() throws Exception {
    store.manyDead(1, 500);
    Process ana =
        store.process("ana", "revive", "--all", "--all-at-once", "--max-rate", "20", "--yes");
    await().until(() -> sent() > 0);

    ana.destroy();
    ana.waitFor();
    assertThat(store.home.resolve("process.log")).content().contains("`nixie runs resume 1`");

    assertThat(store.cli("vic", "runs", "--json").fields("state", "waiting"))
        .containsExactly("paused " + sent());
  }

  @Test
  void outcomesAreTrackedAfterTheRunsProcessHasGone() {
    store.manyDead(1, 30);
    store.breakService("n = 9");
    store.cli("ana", "revive", "--all", "--all-at-once", "--yes").succeeded();

    store.service.sweep();

    assertThat(store.cli("ben", "runs", "--json").fields("confirmed", "diedAgain", "waiting"))
        .containsExactly("29 1 0");
  }

  @Test
  void resumedRunLeavesAloneWhatWasHandledOrChangedMeanwhile() {
    store.manyDead(1, 20);
    store.source("{ connection: store, preset: inbox, time-to-die: 100ms }");
    store.cli("ana", "fix", "--all", "--set", "/source=\"gog\"", "--note", "n", "--yes").exited(3);
    store.cli("ben", "skip", "--id", "ibx_11", "--note", "a test", "--yes").succeeded();
    store
        .cli(
            "ben",
            "fix",
            "--id",
            "ibx_12",
            "--set",
            "/amount=\"CREDIT:2.00\"",
            "--note",
            "typo",
            "--yes")
        .succeeded();
    store.sql("update inbox set attempts = 3 where id = 'ibx_13'");
    store.manyDead(21, 25);

    Ran ran = store.cli("ana", "runs", "resume", "1", "--json").exited(3);

    assertThat(ran.fields("id", "outcome", "why"))
        .hasSize(15)
        .filteredOn(line -> line.contains("refused"))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).contains("ibx_11", "Skipped by ben", "a test"),
            line -> assertThat(line).contains("ibx_12", "Fixed and revived by ben"),
            line -> assertThat(line).contains("ibx_13", "changed since it was shown"));
    assertThat(store.count("inbox where operation ->> 'source' = 'gog'")).isEqualTo(17);
    assertThat(store.cli("vic", "audit", "list", "--action", "go-ahead").out()).contains("ana");
  }

  @Test
  void alteredPlanIsDetectedAndNotResumed() {
    store.manyDead(1, 20);
    store.source("{ connection: store, preset: inbox, time-to-die: 100ms }");
    store.cli("ana", "revive", "--all", "--yes").exited(3);

    store.sql("update nixie.copy set bytes = bytes || 'x'");

    assertThat(store.cli("ana", "runs", "resume", "1").exited(1).err()).contains("altered");
    assertThat(store.cli("vic", "audit", "verify").exited(1).out()).contains("plan of entry #1");
  }

  private CompletableFuture<Ran> slowRun() {
    var ran =
        CompletableFuture.supplyAsync(() ->
            store.cli("ana", "revive", "--all", "--all-at-once", "--max-rate", "10", "--yes"));
    await().until(() -> sent() > 0);
    return ran;
  }

  private int sent() {
    return store.count("inbox where status = 'pending'");
  }

  private static void signal(String name, Process process) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor())
        .isZero();
  }
}
