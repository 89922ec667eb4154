package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javafx.scene.control.TextArea;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FirstLaunchTest {
  @RegisterExtension final Bus bus = new Bus();
  @RegisterExtension final Operator ana = new Operator();
  final Store store = bus.store;

  @Test
  void fromAnEmptyFolderToASettledRow() throws IOException {
    store.sql("drop schema nixie cascade");
    String id = store.dead("evt_1", "OP.MALFORMED");
    store.needsPassword("founder", "superuser");
    ana.launch(store.environment);
    ana.sees("#saved", "None yet");
    ana.screenshot("welcome");

    ana.paste("#address", store.url("founder"));
    ana.press(KeyCode.ENTER);
    ana.sees("#connect-problem", "wrong or missing");
    ana.robot.write("hunter2", 0);
    ana.press(KeyCode.ENTER);
    ana.sees("#servers", "PostgreSQL 19", "public.inbox", "1 dead");
    bus.dead("k", "v");
    ana.paste("#address", Bus.address());
    ana.click("#connect");
    ana.sees("#servers", bus.dlt, "1 record");
    ana.screenshot("connect");
    ana.click("#save-profile");

    ana.click("#set-up");
    ana.sees("#findings", "Not posted yet");
    ana.click("#settle");
    ana.type("#sheet-note", "paid by hand");
    ana.click("#sheet-confirm");
    ana.seesRow("evt_1", "settled");
    assertThat(store.status(id)).isEqualTo("applied");
    assertThat(Files.readString(store.home.resolve("profiles/" + store.name + ".yaml")))
        .contains("founder@", bus.dlt)
        .doesNotContain("hunter2");
    ana.click("#doctor");
    ana.sees(
        "#doctor-findings", "is a superuser", "CREATE INDEX CONCURRENTLY", "Kafka, with 1 broker");
    ana.screenshot("doctor");

    ana.quit();
    ana.launch(store.environment);
    ana.click("#open-profile");
    ana.click("#unlock");
    ana.robot.write("hunter2", 0);
    ana.press(KeyCode.ENTER);
    ana.sees("#groups", "Settled\n1");
  }

  @Test
  void unknownTableIsMappedInAFormThatAsksWhatClosingDoes() {
    store.sql(
        """
        create schema "Shop";
        create type "Shop".phase as enum ('queued', 'done', 'failed', 'void');
        create table "Shop"."Web Hooks" (tenant text, n bigint, "Status" "Shop".phase, body text, last_error text, tries int, failed_at timestamptz, primary key (tenant, n));
        insert into "Shop"."Web Hooks" select 'acme', n, 'failed', '{"n": 1}', 'HTTP 503 from 10.0.0.' || n, 5, now() from generate_series(1, 7) n
        """);
    ana.launch(store.environment);
    ana.paste("#address", store.url("postgres"));
    ana.press(KeyCode.ENTER);

    ana.click("#map");
    ana.sees("#mapping-rows", "7 dead", "acme/1 · HTTP 503 from #");
    ana.sees("#mapping-hint", "Say what skip and settle do");
    assertThat(ana.isEnabled("#use-mapping")).isFalse();
    ana.choose("#map-close", "void");
    ana.sees("#mapping-sql", "\"Status\" = 'queued'", "\"Status\" = 'void'");
    ana.screenshot("mapping");
    ana.click("#use-mapping");
    ana.click("#save-profile");

    ana.pick("acme/1");
    ana.click("#skip");
    ana.type("#sheet-note", "n");
    ana.click("#sheet-confirm");
    ana.eventually(
        () -> assertThat(store.count("\"Shop\".\"Web Hooks\" where \"Status\" = 'void'")).isOne());
  }

  @Test
  void importedMappingIsShownBeforeItRunsAndProfilesAreEditedSwitchedAndRemembered()
      throws IOException {

    store.dead("evt_1", "X");
    Path mapping =
        store.file(
            "m.yaml",
            "table: inbox\nid: id\ndead: t.status = 'dead'\nread: { key: t.key }\nclose: record-only\n");
    Path shared =
        Files.move(
            store.source("inbox", "{ connection: store, mapping: m.yaml }").profile("ana"),
            store.home.resolve("team.yaml"));
    Ran.run(
            store.environment,
            null,
            List.of("profile", "import", shared.toString(), "--name", "other"))
        .exited(3);
    Ran.run(
            store.environment,
            null,
            List.of("profile", "import", shared.toString(), "--name", "other", "--yes"))
        .succeeded();
    ana.launch(store.environment);

    ana.click("#import");
    ana.paste("#import-file", shared.toString());
    ana.sees("#profile-text", "dead: t.status = 'dead'");
    ana.screenshot("import");
    assertThat(store.home.resolve("profiles/team.yaml")).doesNotExist();
    Files.writeString(mapping, "changed after it was shown");
    ana.click("#profile-approve");
    ana.seesRow("evt_1", "open");

    ana.choose("#profile-menu", "Edit this profile…");
    ana.sees("#profile-text", "name: payments");
    retype("name: payments", "nmae: renamed");
    ana.sees("#profile-problem", "line 1, key nmae");
    retype("nmae", "name");
    ana.sees("#profile-menu", "renamed");
    ana.choose("#profile-menu", "Light theme");
    ana.choose("#profile-menu", "Switch to other");
    ana.sees("#profile-menu", "payments");
    ana.quit();
    assertThat(Files.readString(store.home.resolve("state/window.properties")))
        .contains("theme=LIGHT", "width=1280");
  }

  @Test
  void pastedColumnOfIdsIsAnsweredLineByLine() {
    store.manyDead(1, 3);
    store.source(
        "inbox",
        "{ connection: store, preset: inbox, links: { Logs: 'https://logs.example.com/?q={key}' } }");
    store.cli("ana", "settle", "--id", "ibx_2", "--note", "paid by hand", "--yes").succeeded();
    ana.open(store.console("ana"));

    ana.paste("#search", "whk:k3\nk2\nk9\n");

    ana.sees("#find-summary", "1 dead · 1 settled · 1 not found");
    ana.screenshot("find");
    ana.click("#find-copy");
    assertThat(ana.onFx(() -> Clipboard.getSystemClipboard().getString()))
        .contains("whk:k3,dead,inbox,ibx_3,STORE.FAILURE\nk2,settled");
    ana.clickText("#answers", "whk:k3");
    ana.press(KeyCode.ENTER);
    ana.sees("#letter-title", "k3");
    ana.sees(".inspector", "Logs");
  }

  @Test
  void demoStartsFromTheWelcomeScreen() {
    ana.launch(store.environment);

    ana.click("#try-demo");

    await()
        .atMost(Duration.ofMinutes(1))
        .until(() -> ana.text("#groups").contains("PROVIDER.FAILURE"));
    assertThat(ana.text("#profile-menu")).contains("demo");
  }

  private void retype(String old, String replacement) {
    TextArea area = ana.robot.lookup("#profile-text").query();
    ana.robot.interact(() -> area.setText(area.getText().replace(old, replacement)));
    ana.click("#profile-save");
  }
}
