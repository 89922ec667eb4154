package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Store;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ActingInTheWindowTest {
  @RegisterExtension final Store store = Store.withLog();
  @RegisterExtension final Operator ana = new Operator();

  @Test
  void oneKeystrokeRevivesAndTheRowGoesFromSentToConfirmed() {
    String id = store.dead("evt_1", "PROVIDER.FAILURE");
    store.dead("evt_2", "PROVIDER.FAILURE");
    ana.open(store.console("ana"));
    ana.sees("#findings", "Not posted yet");

    ana.press(KeyCode.SHORTCUT, KeyCode.ENTER);

    ana.seesRow("evt_1", "sent");
    ana.screenshot("sent");
    assertThat(store.status(id)).isEqualTo("pending");
    store.service.sweep();
    ana.seesRow("evt_1", "confirmed");
    ana.sees("#advice", "posted as txn_");
    ana.clickText(".tab-pane", "History");
    ana.sees("#history", "Died with PROVIDER.FAILURE", "Revived by ana", "Confirmed");
    ana.screenshot("history");
    assertThat(store.status("ibx_evt_2")).isEqualTo("dead");
  }

  @Test
  void permanentRowIsRevivedOnlyOnceItsCauseIsSaidToBeFixedAndThenDiesAgain() {
    store.dead("evt_1", "OP.MALFORMED", Store.topUp("evt_1", "USD:120.00"));
    ana.open(store.console("ana"));

    ana.click("#revive");
    ana.sees(".modal-sheet", "OP.MALFORMED is permanent");
    assertThat(ana.isEnabled("#sheet-confirm")).isFalse();
    ana.screenshot("cause-fixed");
    ana.click(".modal-sheet .check-box");
    ana.click("#sheet-confirm");

    ana.seesRow("evt_1", "sent");
    store.service.sweep();
    ana.seesRow("evt_1", "died again ×1");
  }

  @Test
  void fixShowsALiveDiffRefusesBadEditsAndIsLoggedWithItsDiff() {
    store.dead("evt_1", "OP.MALFORMED", Store.topUp("evt_1", "USD:120.00"));
    ana.open(store.console("ana"));
    ana.click("#fix");

    ana.replaceInPayload("whk:evt_1", "whk:other");
    ana.sees("#findings", "/idempotencyKey is locked");
    assertThat(ana.isEnabled("#send-fix")).isFalse();
    ana.replaceInPayload("whk:other", "whk:evt_1");
    ana.replaceInPayload("\"USD:120.00\"", "\"CREDIT");
    ana.sees("#findings", "Not valid JSON at line");
    ana.robot.write("\"", 0);
    ana.sees("#findings", "/amount must be an amount");
    ana.screenshot("fix-invalid");
    ana.replaceInPayload("CREDIT", "CREDIT:120.00");
    ana.sees("#live-diff", "-  \"amount\": \"USD:120.00\"", "+  \"amount\": \"CREDIT:120.00\"");
    ana.click("#send-fix");
    ana.sees("#findings", "A note is needed");
    ana.type("#fix-note", "Provider sent USD");
    ana.press(KeyCode.SHORTCUT, KeyCode.ENTER);

    ana.seesRow("evt_1", "sent");
    store.service.sweep();
    assertThat(store.one("select amount from postings")).isEqualTo("CREDIT:120.00");
    ana.seesRow("evt_1", "confirmed");
    ana.click("#tab-audit");
    ana.clickText("#audit-lines", "Provider sent USD");
    ana.sees("#audit-diff", "-  \"amount\": \"USD:120.00\"", "+  \"amount\": \"CREDIT:120.00\"");
    ana.sees("#chain", "verified to #3");
    ana.screenshot("audit");
  }

  @Test
  void editSurvivesRefreshesAndOtherSelectionsButIsNotSentOverAChangedRow() {
    store.dead("evt_1", "OP.MALFORMED", Store.topUp("evt_1", "USD:120.00"));
    store.dead("evt_2", "OP.MALFORMED");
    ana.open(store.console("ana"));
    ana.click("#fix");
    ana.replaceInPayload("USD", "CREDIT");
    ana.type("#fix-note", "currency");

    ana.pick("evt_2");
    ana.pick("evt_1");
    store.sql(
        "update inbox set operation = operation || '{\"userId\": \"usr_bo\"}' where key = 'evt_1'");
    ana.press(KeyCode.F5);

    ana.sees("#findings", "recipient was usr_ana and is usr_bo");
    assertThat(ana.isEnabled("#send-fix")).isFalse();
    assertThat(ana.text("#payload")).contains("CREDIT:120.00");
    assertThat(ana.text("#fix-note")).isEqualTo("currency");
    ana.screenshot("fix-behind");
    ana.click("#rebase");
    ana.sees("#live-diff", "usr_bo", "CREDIT:120.00");
  }

  @Test
  void skipNeedsANoteAndCanBeReopenedByKeyboardAlone() {
    String id = store.dead("evt_1", "MONEY.INVALID_AMOUNT");
    ana.open(store.console("ana"));
    ana.sees("#findings", "Not posted yet");

    ana.press(KeyCode.SHORTCUT, KeyCode.K);
    ana.sees(".modal-sheet", "Skip evt_1", "A note is needed");
    ana.press(KeyCode.ENTER);
    assertThat(store.status(id)).isEqualTo("dead");
    ana.robot.write("test payment", 0);
    ana.press(KeyCode.ENTER);
    ana.sees("#notice", "evt_1 skipped. Enforced.");
    ana.sees("#advice", "Skipped by ana", "test payment");
    assertThat(store.count("idempotency")).isOne();

    ana.press(KeyCode.SHORTCUT, KeyCode.O);
    ana.sees(".modal-sheet", "reviver may take it at once");
    ana.robot.write("it was real", 0);
    ana.press(KeyCode.ENTER);
    ana.seesRow("evt_1", "open");
    assertThat(store.count("idempotency")).isZero();
  }

  @Test
  void settleTakesItsReferenceLater() {
    store.dead("evt_1", "RISK_DENIED");
    ana.open(store.console("ana"));

    ana.click("#settle");
    ana.type("#sheet-note", "Finance pays by hand");
    ana.screenshot("settle");
    ana.click("#sheet-confirm");
    ana.click("#reference");
    ana.type("#sheet-ref", "PSP-88213");
    ana.click("#sheet-confirm");

    ana.sees("#advice", "Settled by ana", "PSP-88213");
    ana.clickText(".tab-pane", "Details");
    ana.sees("#details", "PSP-88213", "CREDIT 120.00");
    ana.screenshot("settled");
    assertThat(store.cli("vic", "audit", "list", "--json").fields("action", "ref"))
        .containsExactly("settle ", "reference PSP-88213");
  }

  @Test
  void disabledButtonsSayThatTheMoneyHasPosted() {
    store.dead("evt_1", "PROVIDER.FAILURE");
    store.sql("insert into idempotency values ('whk:evt_1', '{\"id\": \"txn_1\"}')");

    ana.open(store.console("ana"));

    ana.sees("#findings", "Already posted");
    assertThat(Stream.of("#revive", "#fix", "#skip", "#settle").filter(ana::isEnabled))
        .containsExactly("#revive");
  }

  @Test
  void operatorWhoLosesARaceIsToldWho() {
    String id = store.dead("evt_1", "PROVIDER.FAILURE");
    ana.open(store.console("ana"));
    ana.click("#settle");
    ana.type("#sheet-note", "by hand");
    ana.sees(".modal-sheet", "Settle evt_1");

    store.cli("ben", "revive", "--id", id, "--yes").succeeded();
    ana.click("#sheet-confirm");

    ana.sees("#notice", "Revived by ben", "Nothing was changed");
    ana.seesRow("evt_1", "sent");
    ana.screenshot("lost-race");
  }

  @Test
  void severalPickedRowsAreActedOnTogether() {
    IntStream.rangeClosed(1, 6).forEach(i -> store.dead("evt_" + i, "STORE.FAILURE"));
    ana.open(store.console("ana"));
    ana.pick("evt_2");

    ana.press(KeyCode.SHIFT, KeyCode.DOWN);
    ana.controlClick("evt_5");
    ana.sees(".inspector", "3 letters selected", "CREDIT 360.00");
    ana.screenshot("many");
    ana.click("#skip");
    ana.type("#sheet-note", "duplicates");
    ana.click("#sheet-confirm");

    ana.sees("#notice", "3 letters skipped");
    assertThat(
            store.one(
                "select string_agg(key, ' ' order by key) from inbox where status = 'applied'"))
        .isEqualTo("evt_2 evt_3 evt_5");
  }

  @Test
  void wholeGroupInProductionNeedsItsCountAndLeavesBadPayloadsOut() {
    store.work(20);
    IntStream.rangeClosed(1, 12).forEach(i -> store.dead("evt_" + i, "STORE.FAILURE"));
    String bad =
        store.dead(
            "evt_bad", "STORE.FAILURE", "{\"kind\": \"clawback\", \"amount\": \"CREDIT:1\"}");
    ana.open(store.profileAlso("production: true").console("ana"));

    ana.click("#revive-all");
    ana.sees(
        ".modal-sheet", "Revive 12 letters", "CREDIT 1,440.00", "Left out: 1 letter", "/userId");
    assertThat(ana.isEnabled("#sheet-confirm")).isFalse();
    ana.screenshot("plan");
    ana.type("#sheet-count", "12");
    ana.click("#sheet-confirm");

    ana.sees("#notice", "12 letters revived");
    assertThat(store.one("select string_agg(id, ' ') from inbox where status = 'dead'"))
        .isEqualTo(bad);
  }

  @Test
  void bulkRunThatLosesSomeLettersSaysWhich() {
    IntStream.rangeClosed(1, 3).forEach(i -> store.dead("evt_" + i, "STORE.FAILURE"));
    ana.open(store.console("ana"));
    ana.pick("evt_1");
    ana.press(KeyCode.SHORTCUT, KeyCode.A);
    ana.sees("#many-title", "3 letters");
    ana.click("#revive");
    ana.sees(".modal-sheet", "CREDIT 360.00");

    store.cli("ben", "skip", "--id", "ibx_evt_2", "--note", "fraud", "--yes").succeeded();
    ana.click("#sheet-confirm");

    ana.sees(".modal-sheet", "2 letters revived; 1 refused", "Skipped by ben");
    ana.screenshot("partial");
  }
}
