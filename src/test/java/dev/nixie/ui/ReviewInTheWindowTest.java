package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.app.Wiring;
import dev.nixie.fixture.Store;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import javafx.scene.control.Slider;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReviewInTheWindowTest {
  @RegisterExtension final Store store = Store.withLog();
  @RegisterExtension final Operator ana = new Operator();

  @Test
  void incidentIsOpenedSharedAndClosed() {
    store.manyDead(1, 3);
    ana.open(store.console("ana"));

    ana.choose("#incident", "Open an incident…");
    ana.type("#open-note", "Top-ups missing");
    ana.type("#incident-ticket", "INC-7");
    ana.click("#open-confirm");
    ana.sees("#incident", "INC-7 · Top-ups missing");
    store.cli("ben", "settle", "--id", "ibx_3", "--note", "by hand", "--yes").succeeded();
    ana.choose("#incident", "Add a note…");
    ana.type("#add-note", "Rolling back");
    ana.click("#add-confirm");
    ana.choose("#incident", "Copy status");

    ana.eventually(() ->
        assertThat(ana.onFx(() -> Clipboard.getSystemClipboard().getString()))
            .contains("INC-7", "Settled: 1 letter · CREDIT 1.00"));
    ana.click("#tab-review");
    ana.sees("#review", "Rolling back", "awaits its reference");
    store.cli("ben", "incident", "close").succeeded();
    ana.sees("#incident", "No incident");
  }

  @Test
  void demoHasYesterdaysIncidentToSlideThroughPresentAndExport() {
    ana.open(new Wiring(store.environment).demo());
    ana.sees("#status", "verified to");

    ana.click("#tab-review");
    ana.sees("#review", "INC-2040", "Recovered", "CREDIT:", "Finance pays the rest by hand");
    ana.sees("#board", "PROVIDER.FAILURE");
    ana.screenshot("review");
    ana.click("#review-export");
    ana.screenshot("export");
    Path page = Path.of("target", "screenshots", "review.html").toAbsolutePath();
    ana.robot.interact(
        () -> ana.robot.lookup("#export-file").queryTextInputControl().setText(page.toString()));
    ana.click("#export-confirm");
    ana.sees("#notice", "Saved as");
    ana.click("#present");
    ana.robot.interact(() -> ana.robot.lookup("#moment").queryAs(Slider.class).setValue(1));

    ana.seesNo("#board", "PROVIDER.FAILURE");
    assertThat(ana.text(".header-bar")).isEmpty();
    ana.screenshot("present");
    assertThat(page)
        .content()
        .contains(
            "INC-2040",
            LocalDate.ofInstant(Instant.now().minus(Duration.ofHours(26)), ZoneOffset.UTC)
                .toString());
  }

  @Test
  void payloadIsMaskedUntilItIsRevealedAndAFixKeepsTheRealValue() {
    store.dead(
        "evt_1",
        "OP.MALFORMED",
        Store.topUp("evt_1", "USD:1.00").replace("steam", "4242424242424242"));
    ana.open(store.console("ana"));
    ana.sees("#payload", "•••4242");
    ana.sees(".inspector", "Reveal what is masked");
    ana.screenshot("masked");

    ana.click("#fix");
    ana.replaceInPayload("USD", "CREDIT");
    ana.type("#fix-note", "n");
    ana.click("#send-fix");

    ana.seesRow("evt_1", "sent");
    assertThat(store.one("select operation ->> 'source' from inbox")).isEqualTo("4242424242424242");
    assertThat(store.count("nixie.entry where action = 'reveal'")).isOne();
  }

  @Test
  void heldPlanOfAColleagueIsApprovedAndResumed() {
    store.manyDead(1, 3);
    store.cli("postgres", "audit", "four-eyes", "--count", "2").succeeded();
    store.cli("ben", "revive", "--all", "--yes").exited(3);
    ana.open(store.console("ana"));

    ana.click("#show-run");
    ana.sees("#standstill", "above 2 letters");
    ana.screenshot("held");
    ana.click("#run-approve");
    ana.click("#run-resume");

    ana.sees("#tile-waiting", "3");
  }
}
