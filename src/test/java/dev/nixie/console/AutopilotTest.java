package dev.nixie.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Store;
import dev.nixie.triage.Selection;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AutopilotTest {
  @RegisterExtension final Store store = Store.withLog();
  private final List<String> said = new CopyOnWriteArrayList<>();
  private Fleet fleet;
  private Watch watch;

  @AfterEach
  void land() {
    if (fleet != null) {
      fleet.switchOff();
      fleet.awaitLanding();
      watch.close();
    }
  }

  @Test
  void revivesTheOldestTransientLettersAndLogsEachStep() {
    store.dead("poison", "OP.MALFORMED");
    store.dead("odd", "WHO_KNOWS");
    store
        .cli("ben", "skip", "--id", store.dead("closed", "STORE.FAILURE"), "--note", "n", "--yes")
        .succeeded();
    store.manyDead(1, 14);
    store.work(20);

    fly("cooldown: 1h");

    hears("verified: Run");
    assertThat(
            store.one(
                "select string_agg(action, ' ' order by seq) from nixie.entry where run = (select id from nixie.run where slot is not null)"))
        .isEqualTo("autopilot detected decided acted verified");
    assertThat(said).anyMatch(line -> line.endsWith("10 confirmed."));
    assertThat(
            store.one(
                "select string_agg(key, ' ' order by received_at) from inbox where status = 'dead'"))
        .isEqualTo("poison odd k11 k12 k13 k14");

    land();
    fly("cooldown: 1h");
    staysAt(10);
  }

  @Test
  void waitsUntilTheWholeSourceHasBeenRead() {
    store.manyDead(1, 5);
    Console ana = store.console("ana");
    ana.readAll(Selection.UNHANDLED.withIds(Set.of("ibx_5")));
    fleet = ana.autopilot("", policy -> policy.piloted(1, 1, Duration.ofHours(1)), said::add);
    staysAt(0);

    watch = ana.watch(() -> {});

    hears("detected: 5 transient letters");
    await().until(() -> store.status("ibx_1").equals("pending"));
  }

  @Test
  void waitsForItsThreshold() {
    store.manyDead(1, 2);
    fly("threshold: 3, limit: 2, cooldown: 1h");
    staysAt(0);

    store.manyDead(3, 3);
    watch.refresh();

    staysAt(2);
  }

  @Test
  void poisonIsEscalatedOnceAndStarvesNobody() {
    store.manyDead(1, 4);
    store.breakService("n <= 2");
    store.work(20);

    fly("limit: 2, cooldown: 0s");

    await().atMost(Duration.ofSeconds(30)).until(() -> store.count("postings") == 2);
    hears("escalated k2: poisoned, not delayed");
    land();
    fly("limit: 2, cooldown: 0s");
    staysAt(8);
    assertThat(store.cli("vic", "audit", "list", "--action", "escalated", "--json").fields("id"))
        .containsExactlyInAnyOrder("ibx_1", "ibx_2");
  }

  @Test
  void anyOperatorCanContainItAndThereIsOnePerSource() {
    store.cli("ben", "autopilot", "contain", "--note", "deploying").succeeded();
    store.manyDead(1, 3);
    fly("cooldown: 1h");

    hears("Do nothing. Contained by ben");
    assertThat(store.cli("ben", "autopilot").exited(1).err()).contains("already has an autopilot");
    assertThat(
            store
                .cli(
                    "ben",
                    "runs",
                    "pace",
                    store.one("select id from nixie.run where slot is not null"),
                    "--max-rate",
                    "1")
                .exited(1)
                .err())
        .contains("is an autopilot");
    staysAt(0);
    store.cli("ben", "autopilot", "release").succeeded();
    staysAt(3);

    store
        .cli("ben", "runs", "stop", store.one("select id from nixie.run where slot is not null"))
        .succeeded();
    hears("autopilot is off: stopped by ben");
  }

  @Test
  void hazardIsLeftToAPerson() {
    String id = store.dead("a", "STORE.FAILURE");
    store.cli("ben", "settle", "--id", id, "--note", "n", "--yes").succeeded();
    store.cli("ben", "reopen", "--id", id, "--note", "n", "--yes").succeeded();

    fly("cooldown: 0s");

    hears("No lever. It was settled.");
    staysAt(0);
    assertThat(store.count("nixie.entry where action = 'decided'")).isOne();
  }

  @Test
  void saysNoLeverWhereItMayNotWrite() {
    store.manyDead(1, 3);
    store.sql("revoke update on inbox from nixie_operator");

    fly("cooldown: 1h");

    hears("decided: No lever.");
    assertThat(store.cli("vic", "audit", "list", "--action", "decided").out()).contains("No lever");
    assertThat(store.count("inbox where status = 'dead'")).isEqualTo(3);
  }

  @Test
  void saysNoLeverWhereFourEyesWouldHoldThePlan() {
    store.manyDead(1, 3);
    store.cli("postgres", "audit", "four-eyes", "--count", "2").succeeded();

    fly("cooldown: 1h");

    hears("decided: No lever. A plan above 2 letters");
    assertThat(store.count("nixie.entry where action = 'plan'")).isZero();
  }

  @Test
  void commandRunsUntilItIsEndedAndThenFreesItsPlace() throws Exception {
    store.manyDead(1, 3);
    Process pilot = store.process("ana", "autopilot", "--limit", "2");
    await().until(() -> store.count("nixie.entry where action = 'acted'") == 1);

    store.sql("alter table inbox rename to gone");
    await()
        .atMost(Duration.ofSeconds(30))
        .untilAsserted(() ->
            assertThat(store.home.resolve("process.log"))
                .content()
                .contains("inbox: ", "does not exist"));
    store.sql("alter table gone rename to inbox");
    pilot.destroy();
    pilot.waitFor();

    assertThat(store.cli("vic", "runs", "--json").fields("action", "state", "total"))
        .containsExactly("autopilot stopped 0", "revive done 2");
  }

  private void fly(String settings) {
    Console ana =
        store
            .source("{ connection: store, preset: inbox, autopilot: { " + settings + " } }")
            .console("ana");
    watch = ana.watch(() -> {});
    fleet = ana.autopilot("", policy -> policy, said::add);
  }

  private void hears(String text) {
    await().untilAsserted(() -> assertThat(said).anyMatch(line -> line.contains(text)));
  }

  private void staysAt(int revives) {
    await()
        .during(Duration.ofMillis(1_300))
        .until(() -> store.count("nixie.item where state = 'sent'") == revives);
  }
}
