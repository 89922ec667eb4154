package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Bus;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TopicsInTheWindowTest {
  @RegisterExtension final Bus bus = new Bus();
  @RegisterExtension final Operator operator = new Operator();

  @Test
  void recordIsInspectedRevivedAndFollowedUntilItDiesAgain() {
    bus.commit("shipping", bus.origin, 0);
    bus.dead(
        Bus.bytes("ord_1"),
        Bus.bytes("{\"n\": 1}"),
        Bus.spring(bus.origin, 0, Bus.TIMEOUT, Bus.header("trace-id", "7f3a")));
    operator.open(bus.store.console("ana"));

    operator.sees("#groups", "SocketTimeoutException", "expires\u00a0in\u00a06\u00a0d");
    operator.pick("ord_1");
    operator.sees("#findings", "A revive goes to " + bus.origin + ", read by shipping");
    operator.click("#show-hex");
    operator.sees("#payload", "7b 22 6e 22");
    operator.screenshot("topic-hex");
    operator.clickText(".inspector", "Headers");
    operator.sees("#headers", "trace-id", "7f3a", "LEFT OUT OF A REVIVE", "42");
    operator.screenshot("topic-headers");

    operator.click("#revive");
    operator.seesRow("ord_1", "sent");
    bus.commit("shipping", bus.origin, 1);
    operator.seesRow("ord_1", "consumed");
    bus.failAgain(bus.read(bus.origin).getFirst());
    operator.seesRow("ord_1", "died again ×1");
    operator.clickText("#letters", "died again");
    operator.clickText(".inspector", "History");
    operator.sees("#history", "Revived by ana", "Died again", "It was 0:0.");
    operator.screenshot("topic-history");
  }

  @Test
  void brokenJsonIsMendedAsText() {
    bus.dead("ord_1", "{\"n\":\t1,}\n");
    operator.open(bus.store.console("ana"));
    operator.pick("ord_1");

    operator.click("#fix");
    operator.replaceInPayload(",}", "}");
    operator.type("#fix-note", "stray comma");
    operator.click("#send-fix");

    operator.seesRow("ord_1", "sent");
    assertThat(bus.delivered()).containsExactly("{\"n\":\t1}\n");
  }

  @Test
  void avroIsEditedAsJson() {
    bus.store.file(
        "o.avsc",
        """
        {"type": "record", "name": "Order", "fields": [{"name": "note", "type": "string"},
          {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 10, "scale": 2}}]}
        """);
    bus.source("payload: { schema: o.avsc }");
    bus.dead(
        Bus.bytes("ord_1"),
        HexFormat.of().parseHex("0278040fda"),
        Bus.spring(bus.origin, 0, Bus.TIMEOUT));
    operator.open(bus.store.console("ana"));
    operator.pick("ord_1");
    operator.sees(".inspector", "40.58", "Avro · Order");

    operator.click("#fix");
    operator.replaceInPayload("x", "y");
    operator.sees("#live-diff", "\"note\": \"y\"");
    operator.type("#fix-note", "typo");
    operator.screenshot("topic-avro");
    operator.click("#send-fix");

    operator.seesRow("ord_1", "sent");
    assertThat(bus.read(bus.origin).getFirst().value()).asHexString().isEqualTo("0279040FDA");
  }

  @Test
  void largeValueIsMarkedAsCutAndSentWhole() {
    bus.create(bus.origin, 1, "max.message.bytes", "9000000");
    bus.create(bus.dlt, 1, "max.message.bytes", "9000000");
    String value = "{" + "word ".repeat(1_000_000);
    IntStream.range(0, 30).forEach(i -> bus.dead("big_" + (char) ('a' + i), value));
    operator.open(bus.store.console("ana"));

    operator.pick("big_c");
    operator.sees(".inspector", "Cut short. It has 5,000,001 bytes.", "too large to edit here");
    operator.click("#revive");

    operator.seesRow("big_c", "sent");
    assertThat(bus.delivered()).containsExactly(value);
  }

  @Test
  void letterInDoubtIsResolvedWithItsButton() {
    bus.dead("ord_1", "{}");
    bus.store.sql(
        "create trigger fail before insert on nixie.entry for each row when (new.action = 'sent') execute function nixie.refuse()");
    bus.revive("0:0").exited(3);
    bus.trim(bus.origin, 1);
    operator.open(bus.store.console("ben"));

    operator.pick("ord_1");
    operator.sees("#advice", "Revived by ana", "not known whether it was sent");
    operator.screenshot("topic-doubt");
    operator.click("#resolve-not-sent");
    operator.sees(".modal-sheet", "Resolve ord_1 as not sent", "delivers it twice");
    operator.type("#sheet-note", "not in the ledger");
    operator.click("#sheet-confirm");

    operator.seesRow("ord_1", "open");
  }

  @Test
  void noticesNameRetentionAndTheReplayerIsAdvancedFromItsBanner() {
    bus.source("replayer: replay-" + bus.dlt);
    IntStream.range(0, 4).forEach(i -> bus.dead("ord_" + i, "{}"));
    bus.trim(bus.dlt, 1);
    bus.cli("skip", "--id", "0:1", "--note", "n", "--yes").succeeded();
    operator.open(bus.store.console("ana"));

    operator.sees(
        "#notices", "deleted up to 1 letter that nobody acted on", "would still resend 1 letter");
    operator.screenshot("topic-notices");
    operator.click("#advance");
    operator.type("#advance-note", "handled here");
    operator.click("#advance-confirm");

    operator.seesNo("#notices", "would still resend");
    assertThat(bus.cli("audit", "list", "--json").fields("action"))
        .containsExactly("skip", "advance");
  }
}
