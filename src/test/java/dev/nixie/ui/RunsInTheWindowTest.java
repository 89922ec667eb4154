package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Store;
import java.util.stream.IntStream;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RunsInTheWindowTest {
  @RegisterExtension final Store store = Store.withLog();
  @RegisterExtension final Operator ana = new Operator();

  @Test
  void largePlanRunsInItsTabAndCanBePausedRepacedAndResumed() {
    store.manyDead(1, 3_000);
    store.sql("update inbox set operation = operation - 'userId' where id in ('ibx_7', 'ibx_8')");
    store.breakService("n % 60 = 0");
    store.work(400);
    ana.open(store.profileAlso("production: true").console("ana"));

    ana.click("#revive-all");
    ana.sees(
        ".modal-sheet",
        "Revive 2,998 letters",
        "a trial of 5",
        "own reviver",
        "needs a value for /userId");
    ana.click("#plan-pace");
    ana.type("#pace-outstanding", "fifty");
    ana.sees(".modal-sheet", "digits alone");
    ana.robot.eraseText(5).write("50", 0);
    ana.type("#sheet-note", "Lock contention cleared by deploy 7741");
    ana.type("#sheet-count", "2998");
    ana.screenshot("plan-large");
    ana.click("#sheet-confirm");

    ana.sees(
        "#pace", "Trial of 5 confirmed", "50 at a time", "to go", "waiting at the destination");
    ana.sees("#run-left-out", "Left out of this plan: 2");
    ana.eventually(() -> assertThat(tile("confirmed")).isGreaterThan(300));
    ana.sees("#status", "Run 1:");
    ana.screenshot("run");
    ana.click("#run-pause");
    ana.sees("#standstill", "Paused by ana");
    ana.eventually(() -> assertThat(tile("waiting")).isZero());
    assertThat(tile("confirmed") + tile("died") + tile("left")).isEqualTo(2_998);

    ana.click("#change-pace");
    ana.click("#pace-all");
    ana.type("#change-note", "the worker is idle");
    ana.screenshot("change-pace");
    ana.click("#change-confirm");
    ana.sees("#pace", "All at once", "before a death can halt it");
    ana.screenshot("run-all-at-once");
    ana.click("#run-resume");
    ana.sees("#runs", "done");
    assertThat(store.count("nixie.item where state = 'sent'")).isEqualTo(2_998);

    ana.robot.interact(() -> ana.robot.lookup("#show-run-left-out").queryButton().fire());
    ana.eventually(
        () -> assertThat(ana.rows("#letters")).hasSize(2).allMatch(row -> row.matches("k[78] .*")));
  }

  @Test
  void haltIsShownWithItsCauseAndTheRunCanBeStopped() {
    store.manyDead(1, 500);
    store.breakService("true");
    store.work(50);
    ana.open(store.console("ana"));

    ana.click("#revive-all");
    ana.click("#sheet-confirm");

    ana.sees("#standstill", "of the trial's 5 died again", "new trial");
    ana.sees("#tile-left", "495");
    ana.sees("#run-deaths", "Died again: 5", "STORE.FAILURE");
    ana.screenshot("run-halted");
    ana.click("#run-stop");
    ana.sees("#runs", "stopped");
    ana.click("#show-run-deaths");
    ana.sees("#summary", "5 letters");
    ana.sees("#letters", "died again");
  }

  @Test
  void silentRunOfAnotherWorkstationIsOfferedAndTakenOver() throws Exception {
    store.manyDead(1, 100);
    Process ben = store.process("ben", "revive", "--all", "--yes");
    await().until(() -> store.count("inbox where status = 'pending'") == 5);
    ben.destroyForcibly().waitFor();
    store.sql("update nixie.run set beat = beat - interval '3 min'");
    store.work(50);
    ana.open(store.console("ana"));

    ana.sees("#stalled", "Run 1 has gone silent");
    ana.screenshot("run-banner");
    ana.click("#show-run");
    ana.sees("#standstill", "Nothing has been heard from ben");
    ana.click("#run-resume");

    ana.sees("#tile-confirmed", "100");
    ana.sees("#run-history", "Taken over by ana");
  }

  @Test
  void handFixIsOfferedForItsGroupAndKeepsEachAmount() {
    malformed(4);
    ana.open(store.console("ana"));
    ana.click("#fix");
    ana.replaceInPayload("USD", "CREDIT");
    ana.type("#fix-note", "Provider sent USD");
    ana.click("#send-fix");

    ana.sees("#notice", "Same fix for the other 3");
    ana.screenshot("same-fix");
    ana.click("#offer");
    ana.sees(".modal-sheet", "/amount", "USD", "CREDIT");
    ana.screenshot("edit-many");
    ana.click("#edit-preview");
    ana.sees(".modal-sheet", "Fix and revive 3 letters", "+  \"amount\": \"CREDIT:40.00\"");
    ana.screenshot("fix-many");
    ana.click("#sheet-confirm");

    ana.sees("#notice", "3 letters fixed and revived");
    store.service.sweep();
    assertThat(store.one("select sum(substring(amount from 8)::numeric) from postings"))
        .isEqualTo("100.00");
  }

  @Test
  void groupIsExplainedSplitAndItsPartFixed() {
    malformed(6);
    store.manyDead(1, 20);
    store.sql(
        "update inbox set operation = operation || '{\"source\": \"gog\"}' where key in ('usd2', 'usd3')");
    ana.open(store.console("ana"));

    ana.click("#insight");
    ana.sees("#traits", "/amount", "looks like \"USD:#.#\"", "100%", "0%");
    ana.type("#split-field", "source");
    ana.press(KeyCode.ENTER);
    ana.sees("#parts", "steam", "gog", "USD 50.00");
    ana.screenshot("insight");
    ana.clickText("#parts", "gog");
    ana.sees("#summary", "2 letters");
    ana.screenshot("group-part");

    ana.click("#fix-all");
    ana.type("#edit-pointer", "/amount");
    ana.type("#edit-old", "USD");
    ana.type("#edit-value", "CREDIT");
    ana.click("#edit-preview");
    ana.type("#sheet-note", "gog sends credits");
    ana.click("#sheet-confirm");
    ana.sees("#notice", "2 letters fixed");
    assertThat(store.count("inbox where status = 'pending' and operation ->> 'source' = 'gog'"))
        .isEqualTo(2);
  }

  @Test
  void reclassifiedReasonMovesToItsNewClass() {
    store.dead("a", "UPSTREAM.BUSY");
    ana.open(store.console("ana"));

    ana.click("#classify");
    ana.click("#class-transient");
    ana.type("#reclassify-note", "It is a rate limit");
    ana.screenshot("reclassify");
    ana.click("#reclassify-confirm");

    ana.sees("#groups", "safe to revive\n1\nUPSTREAM.BUSY");
    ana.sees("#advice", "ana classed this as transient");
    assertThat(store.cli("ben", "groups", "--json").fields("class")).containsExactly("transient");
  }

  @Test
  void autopilotIsSwitchedOnContainedAndEscalatesOnTheDesktop() {
    store.manyDead(1, 2);
    store.breakService("n = 1");
    store.work(20);
    ana.open(
        store
            .source("{ connection: store, preset: inbox, autopilot: { cooldown: 0s } }")
            .console("ana"));
    ana.click("#tab-runs");
    ana.sees("#autopilot", "Off.");

    ana.click("#autopilot-0");

    ana.eventually(() ->
        assertThat(ana.robot.lookup(".notification-bar .label").queryAllAs(Label.class))
            .anyMatch(label ->
                String.valueOf(label.getText()).contains("k1 in inbox died again three times")));
    ana.clickText("#runs", "· autopilot");
    ana.sees("#run-history", "Detected", "Decided", "Acted", "Verified");
    ana.click("#contain");
    ana.sees("#autopilot", "Contained by ana");
    ana.screenshot("autopilot");
    ana.click("#more-run-history");
    ana.sees("#run-history", "2 letters revived");
    ana.click("#autopilot-0");
    ana.sees("#standstill", "Stopped by ana");
  }

  private void malformed(int letters) {
    IntStream.rangeClosed(1, letters)
        .forEach(i ->
            store.dead("usd" + i, "OP.MALFORMED", Store.topUp("usd" + i, "USD:" + i + "0.00")));
  }

  private int tile(String name) {
    return Integer.parseInt(
        ana.text("#tile-" + name).lines().findFirst().orElseThrow().replace(",", ""));
  }
}
