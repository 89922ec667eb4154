package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nixie.fixture.Bus;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// What arrives is what died.
class FidelityTest {
  @RegisterExtension final Bus bus = new Bus();

  @Test
  void binaryKeyAndValueArriveAsTheyWere() {
    byte[] key = HexFormat.of().parseHex("c328");
    byte[] value = HexFormat.of().parseHex("0896011202fffe");
    String id = bus.dead(key, value, Bus.spring(bus.origin, 0, Bus.TIMEOUT));

    JsonNode shown = bus.show(id);
    assertThat(shown.get("key").asText()).isEqualTo("0xc328");
    assertThat(shown.get("payload").asText()).isEqualTo("1: 150\n2: 0xfffe\n");
    assertThat(bus.cli("show", "--id", id, "--hex").out()).contains("08 96 01 12 02 ff fe");
    bus.revive(id).succeeded();

    var arrived = bus.read(bus.origin).getFirst();
    assertThat(arrived.key()).isEqualTo(key);
    assertThat(arrived.value()).isEqualTo(value);
  }

  @Test
  void repeatedHeadersAreShownAndSentInOrderAndTheFailuresAreDropped() {
    Header[] own =
        Bus.headers("a", "1", "b", "2", "a", "3", "none", null, "empty", "").toArray(Header[]::new);
    String id = bus.dead(null, new byte[0], Bus.spring(bus.origin, 0, Bus.TIMEOUT, own));

    assertThat(bus.cli("show", "--id", id).out())
        .contains("  a: 1\n  b: 2\n  a: 3\n  none: (null)\n  empty: (empty)");
    bus.revive(id).succeeded();

    var arrived = bus.read(bus.origin).getFirst();
    assertThat(Bus.headersOf(arrived)).containsExactly("a=1", "b=2", "a=3", "none=null", "empty=");
    assertThat(arrived.headers().headers("nixie-revived")).hasSize(1);
    assertThat(arrived.key()).isNull();
    assertThat(arrived.value()).isEmpty();
  }

  @Test
  void recordReturnsToItsOwnPartitionWhichIsShownAsANumber() {
    bus.create(bus.origin, 15);
    String id = bus.dead(Bus.bytes("k"), Bus.bytes("v"), Bus.spring(bus.origin, 9, Bus.TIMEOUT));

    assertThat(bus.cli("show", "--id", id).out())
        .contains("original-partition: 9", "original-offset: 42");
    bus.revive(id).succeeded();

    assertThat(bus.read(bus.origin).getFirst().partition()).isEqualTo(9);
  }

  @Test
  void editOfOneFieldKeepsEveryOtherByte() {
    String id = bus.dead("k", "{\"id\":73314510714175488,  \"p\":1.00,\"s\":\"a\"}\n");

    assertThat(bus.cli("list", "--search", "73314510714175488", "--json").fields("id"))
        .containsExactly(id);
    assertThat(bus.cli("show", "--id", id).out()).contains("73314510714175488", "1.00");
    bus.cli("fix", "--id", id, "--set", "/s=\"b\"", "--note", "n", "--yes").succeeded();

    assertThat(bus.delivered())
        .containsExactly("{\"id\":73314510714175488,  \"p\":1.00,\"s\":\"b\"}\n");
  }

  @Test
  void textAndBrokenJsonCanBeFixedButBinaryCannot() {
    String broken = bus.dead("k", "{\"n\": 1,}\r\n");
    String text = bus.dead("k", "a;b");
    String binary = bus.dead(null, new byte[] {-1, -1}, Bus.spring(bus.origin, 0, Bus.TIMEOUT));
    String file = bus.store.file("new.txt", "a;b;c").toString();

    bus.cli("fix", "--id", broken, "--replace", "", ",}", "}", "--note", "n", "--yes").succeeded();
    bus.cli("fix", "--id", text, "--payload", file, "--note", "n", "--yes").succeeded();
    assertThat(
            bus.cli("fix", "--id", binary, "--payload", file, "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("Only JSON, text and Avro");

    assertThat(bus.delivered()).containsExactly("{\"n\": 1}\r\n", "a;b;c");
  }

  @Test
  void oldRecordGetsANewTimeSoThatRetentionKeepsItsCopy() {
    bus.create(bus.origin, 1, "retention.ms", "86400000");
    bus.create(bus.dlt, 1, "retention.ms", "-1");
    long before = System.currentTimeMillis();
    String id =
        bus.send(
            new ProducerRecord<>(
                bus.dlt,
                0,
                before - Duration.ofDays(10).toMillis(),
                null,
                Bus.bytes("v"),
                Bus.spring(bus.origin, 0, Bus.TIMEOUT)));

    bus.revive(id).succeeded();

    assertThat(bus.read(bus.origin).getFirst().timestamp()).isGreaterThanOrEqualTo(before);
  }

  @Test
  void tenRevivesKeepTheSizeFlatAndMakeOneHistory() {
    Header trace = Bus.header("kafka_dlt-exception-stacktrace", "at x\n".repeat(4_000));
    String id =
        bus.dead(
            Bus.bytes("k"),
            Bus.bytes("v".repeat(900_000)),
            Bus.spring(bus.origin, 0, Bus.TIMEOUT, trace));

    for (int i = 0; i < 10; i++) {
      bus.cli("revive", "--id", id, "--cause-fixed", Bus.TIMEOUT, "--yes").succeeded();
      id = bus.failAgain(bus.read(bus.origin).getLast(), trace);
    }

    assertThat(bus.read(bus.origin))
        .hasSize(10)
        .allSatisfy(record -> assertThat(record.headers()).hasSize(1));
    assertThat(bus.cli("list", "--json").fields("id", "state", "diedAgain"))
        .containsExactly("0:10 poisoned 10");
    assertThat(bus.show(id).get("history").findValuesAsText("action"))
        .filteredOn("revive"::equals)
        .hasSize(10);
    assertThat(bus.revive(id).exited(3).out()).contains("poisoned");
  }

  @Test
  void thirtyLargeValuesArriveWhole() {
    bus.create(bus.origin, 1, "max.message.bytes", "9000000");
    bus.create(bus.dlt, 1, "max.message.bytes", "9000000");
    byte[] value = new byte[5_000_000];
    new Random(1).nextBytes(value);
    for (int i = 0; i < 30; i++) {
      bus.dead(Bus.bytes("k" + i), value, Bus.spring(bus.origin, 0, Bus.TIMEOUT));
    }

    bus.cli("revive", "--all", "--all-at-once", "--yes").succeeded();

    assertThat(bus.read(bus.origin))
        .hasSize(30)
        .allMatch(record -> Arrays.equals(record.value(), value));
  }
}
