package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LookingInTheWindowTest {
  @RegisterExtension final Store store = Store.withLog();
  @RegisterExtension final Operator ana = new Operator();

  @Test
  void realRowsShowUnderTheirClassesWithAdvice() {
    store.addRealRows();

    ana.open(store.console("ana"));

    ana.sees("#groups", "PROVIDER.FAILURE");
    assertThat(ana.text("#groups"))
        .containsSubsequence(
            "PERMANENT",
            "CONFIG.INVALID",
            "OP.MALFORMED",
            "USD 120.00",
            "TRANSIENT",
            "PROVIDER.FAILURE",
            "CREDIT 520.00",
            "UNKNOWN",
            "RISK_DENIED",
            "HANDLED");
    ana.clickText("#groups", "RISK_DENIED");
    ana.sees("#payload", "\"amount\": \"CREDIT:1500.00\"");
    ana.sees(".inspector", "velocity limit");
  }

  /// Also takes the README's picture.
  @Test
  void incidentFitsInDarkAndInLight() {
    store.service.addDeadRows(1, 4_200, true);
    store.cli(
        "ben", "revive", "--reason", "STORE.FAILURE", "--max", "40", "--all-at-once", "--yes");
    store.cli(
        "ben",
        "revive",
        "--reason",
        "OP.MALFORMED",
        "--cause-fixed",
        "OP.MALFORMED",
        "--since",
        "158m",
        "--max",
        "2",
        "--yes");
    store.service.sweep();
    store.cli(
        "ben",
        "settle",
        "--reason",
        "RISK_DENIED",
        "--until",
        "140m",
        "--note",
        "By hand",
        "--yes");
    store.cli(
        "ben", "revive", "--reason", "STORE.FAILURE", "--max", "12", "--all-at-once", "--yes");
    ana.open(store.profileAlso("production: true").console("ana"), 1440, 880);
    ana.sees("#status", "Scanned", "verified to");
    ana.sees("#findings", "Not posted yet");

    ana.press(KeyCode.DOWN);
    ana.press(KeyCode.DOWN);
    ana.click("#fix");
    ana.replaceInPayload("USD", "CREDIT");
    ana.type("#fix-note", "Provider mapping sent USD for credits");
    ana.sees("#findings", "passes the rules for topUp");
    ana.screenshot("triage");

    ana.clickText("#groups", "All open letters");
    ana.sees("#letters", "PROVIDER.FAILURE");
    ana.screenshot("all-letters");
  }

  @Test
  void headingsSortBothWays() {
    store.dead("evt_b", "X", Store.topUp("evt_b", "CREDIT:9.00"));
    store.dead("evt_c", "X", Store.topUp("evt_c", "CREDIT:100.00"));
    store.dead("evt_a", "X", Store.topUp("evt_a", "CREDIT:20.50"));
    ana.open(store.console("ana"));
    seesKeys("evt_b", "evt_c", "evt_a");

    ana.clickHeading("Amount");
    seesKeys("evt_b", "evt_a", "evt_c");
    ana.clickHeading("Key");
    seesKeys("evt_a", "evt_b", "evt_c");
    ana.clickHeading("Key");
    seesKeys("evt_c", "evt_b", "evt_a");
  }

  @Test
  void searchReachesPayloadsInEveryGroupAndState() {
    store.addRealRows();
    store.cli("ben", "skip", "--search", "evt_dispute", "--note", "n", "--yes").succeeded();
    ana.open(store.console("ana"));
    ana.pick("evt_rates");

    ana.robot.write("/Fraudulent", 0);
    seesKeys("evt_dispute");
    ana.screenshot("search");
    ana.robot.write("x", 0);
    ana.sees("#letters", "Every id was searched");
    ana.press(KeyCode.ESCAPE);
    ana.sees("#summary", "6 letters");
  }

  @Test
  void histogramFiltersByTime() {
    store.dead("evt_early", "X");
    store.dead("evt_late", "X");
    store.sql("update inbox set received_at = received_at - 3000000 where key = 'evt_early'");
    ana.open(store.console("ana"));
    seesKeys("evt_early", "evt_late");

    Node lastBar =
        ana.onFx(
            () -> ana.robot.lookup("#histogram").queryParent().getChildrenUnmodifiable().getLast());
    ana.robot.clickOn(lastBar);
    seesKeys("evt_late");
    ana.screenshot("period");
    ana.click("#clear-period");
    seesKeys("evt_early", "evt_late");
  }

  @Test
  void newRowsAppearByThemselvesAndMoveNeitherSelectionNorScroll() {
    IntStream.range(100, 160).forEach(i -> store.dead("evt_" + i, "X"));
    ana.open(store.console("ana"));
    ana.pick("evt_101");
    ana.press(KeyCode.END);
    ana.press(KeyCode.UP);
    ana.sees("#letter-title", "evt_158");
    List<String> before = ana.rows("#letters");

    store.dead("evt_old", "X");
    store.sql("update inbox set received_at = received_at - 900000 where key = 'evt_old'");

    ana.sees("#summary", "61 letters");
    ana.eventually(() -> assertThat(ana.rows("#letters")).isEqualTo(before));
    assertThat(ana.text("#letter-title")).isEqualTo("evt_158");
    ana.press(KeyCode.DOWN);
    ana.sees("#letter-title", "evt_159");
  }

  @Test
  void rowThatTheServiceRevivesIsShownAsMovedElsewhere() {
    store.dead("evt_1", "X");
    ana.open(store.console("ana"));
    ana.pick("evt_1");

    store.reviveDead(1);

    ana.seesRow("evt_1", "moved elsewhere");
    ana.sees("#advice", "reviver");
    assertThat(ana.isEnabled("#settle")).isFalse();
  }

  @Test
  void oddPayloadsOpen() {
    store.dead("evt_text", null, "\"oops\"");
    store.dead("evt_huge", null, "{\"blob\": \"" + "x".repeat(6_000_000) + "\"}");
    store.dead("evt_digits", null, "{\"id\":73314510714175488,\"p\":1.00}");
    ana.open(store.console("ana"));

    ana.sees("#groups", "(no reason recorded)");
    ana.sees("#payload", "\"oops\"");
    ana.sees("#findings", "must be a JSON object");
    ana.pick("evt_huge");
    ana.sees(".inspector", "Cut short", "too large to edit here");
    ana.screenshot("huge");
    ana.click("#copy-payload");
    assertThat(ana.onFx(() -> Clipboard.getSystemClipboard().getString())).hasSize(6_000_012);
    ana.pick("evt_digits");
    ana.sees("#payload", "73314510714175488", "1.00");
  }

  @Test
  void withoutALogTheWindowIsReadOnlyUntilItIsSetUp() {
    store.dead("evt_1", "STORE.FAILURE");
    store.sql("drop schema nixie cascade");
    ana.open(store.console("postgres"));

    ana.sees("#findings", "no audit log");
    assertThat(ana.isEnabled("#revive")).isFalse();
    ana.screenshot("read-only");
    ana.click("#copy-sql");
    ana.sees("#notice", "clipboard");
    assertThat(ana.onFx(() -> Clipboard.getSystemClipboard().getString()))
        .contains("create schema nixie", "nixie_viewer", "nixie_operator");
    ana.click("#set-up");
    ana.seesNo("#banners", "read-only");
    ana.click("#revive");
    ana.seesRow("evt_1", "sent");
  }

  @Test
  void lostConnectionIsShownAndRecoveredFrom() {
    Link link = store.throughLink();
    ana.open(store.console("ana"));
    ana.sees("#letters", "No dead letters");
    ana.screenshot("empty");

    link.down();
    ana.sees("#banners", "Cannot reach store", "What you see is from");
    ana.sees("#letters", "Not connected");
    assertThat(ana.text("#doctor")).doesNotContain("all is well");
    ana.screenshot("disconnected");
    store.dead("evt_1", "X");
    link.up();

    ana.seesRow("evt_1", "open");
    ana.seesNo("#banners", "Cannot reach");
  }

  @Test
  void auditTabFiltersReadsOnAndShowsALogThatShrank() {
    store.service.addDeadRows(1, 450, true);
    store.cli("ben", "skip", "--all", "--note", "drill", "--yes");
    store.cli("ana", "settle", "--id", store.dead("evt_x", "X"), "--note", "paid by hand", "--yes");
    ana.open(store.console("ana"));
    ana.press(KeyCode.SHORTCUT, KeyCode.DIGIT3);
    ana.sees("#audit-line", "Settled by ana");

    TableView<?> table = ana.robot.lookup("#audit-lines").queryTableView();
    ana.eventually(() -> {
      ana.press(KeyCode.END);
      assertThat(ana.onFx(() -> table.getItems().size())).isEqualTo(451);
    });
    ana.type("#audit-search", "BY HAND");
    ana.eventually(() ->
        assertThat(ana.rows("#audit-lines"))
            .singleElement()
            .asString()
            .contains("ana settle evt_x"));
    ana.robot.interact(
        () -> ana.robot.lookup("#audit-action").<String>queryComboBox().setValue("skip"));
    ana.sees("#audit-lines", "No entry matches");

    store.sql(
        "set local session_replication_role = replica; delete from nixie.entry where seq = 4");
    ana.sees("#chain", "does not verify", "had reached #4");
    ana.screenshot("tampered");
    ana.click("#acknowledge");
    ana.type("#acknowledge-note", "restored");
    ana.click("#acknowledge-confirm");
    ana.seesNo("#banners", "cut off");
  }

  private void seesKeys(String... keys) {
    ana.eventually(() ->
        assertThat(ana.rows("#letters"))
            .extracting(row -> row.split(" ")[0])
            .containsExactly(keys));
  }
}
