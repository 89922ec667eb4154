package dev.nixie.source.probectl;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.nixie.console.Console;
import dev.nixie.fixture.Bus;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanesTest {
  private static final String TENANT = "0b9c5e0e-1111-4a2b-8c3d-000000000001";
  private static final String OTHER = "0b9c5e0e-2222-4a2b-8c3d-000000000002";
  private static final String AGENT = "a9e47000-1111-4a2b-8c3d-00000000000a";
  private static final String REPLAYER = "probectl-control-dlq-replay";
  private static final String FLOW = "probectl.deadletter.flow";

  @RegisterExtension final Bus bus = new Bus();

  @BeforeEach
  void useThePreset() {
    bus.store.source("lanes", "{ connection: bus, preset: probectl, registry: store }");
    bus.store.sql(
        """
        do $$ begin if to_regrole('probectl_app') is null then create role probectl_app; end if; end $$;
        grant probectl_app to ana;
        create table agents (id uuid primary key, tenant_id uuid not null);
        alter table agents enable row level security, force row level security;
        create policy tenant_isolation on agents to probectl_app
          using (tenant_id::text = current_setting('probectl.tenant_id', true));
        grant select on agents to probectl_app;
        insert into agents values ('%s', '%s')
        """
            .formatted(AGENT, TENANT));
  }

  @ParameterizedTest
  @CsvSource({
    "deadletter.results, network.results",
    "deadletter.results.endpoint, endpoint.results",
    "deadletter.results.rum, rum.events",
    "deadletter.device, device.metrics",
    "deadletter.flow, flow.events",
    "deadletter.otlp.metrics, otlp.metrics",
    "deadletter.otlp.traces, otlp.traces",
    "deadletter.otlp.logs, otlp.logs"
  })
  void everyLaneReturnsToExactlyTheLaneItLeft(String dead, String target) {
    byte[] value = result(TENANT, AGENT);
    for (String prefix : List.of("probectl.", "probectl.acme-1.")) {
      bus.create(prefix + target, 2);
      park(prefix + dead, TENANT + "|bc", value);
    }

    bus.cli("revive", "--all", "--yes").succeeded();

    for (String prefix : List.of("probectl.", "probectl.acme-1.")) {
      assertThat(bus.read(prefix + target))
          .singleElement()
          .satisfies(record -> {
            assertThat(record.key()).isEqualTo(Bus.bytes(TENANT + "|bc"));
            assertThat(record.value()).isEqualTo(value);
            assertThat(record.headers()).isEmpty();
          });
    }
  }

  @Test
  void lettersAreGroupedByLaneAndTenantAndAnUnknownLaneIsRefused() {
    bus.create("probectl.bgp.events", 1);
    park(FLOW, TENANT + "|ba", result(TENANT, AGENT));
    park(FLOW, TENANT + "|bp", result(TENANT, AGENT));
    park(FLOW, OTHER, result(OTHER, AGENT));
    park("probectl.deadletter.bgp", TENANT, result(TENANT, AGENT));

    assertThat(bus.cli("groups", "--json").fields("source", "reason", "count"))
        .containsExactly(
            "lanes/flow flow · " + TENANT + " 2",
            "lanes/bgp bgp · " + TENANT + " 1",
            "lanes/flow flow · " + OTHER + " 1");
    assertThat(bus.cli("revive", "--source", "lanes/bgp", "--all", "--yes").exited(3).out())
        .contains("not a lane that probectl replays");
    assertThat(bus.cli("revive", "--source", "lanes", "--id", "0:0", "--yes").exited(1).err())
        .contains("lanes/bgp, lanes/flow");
    assertThat(bus.read("probectl.bgp.events")).isEmpty();
  }

  @Test
  void legacyTopicIsVerifiedAndEachRefusalHasItsCause() {
    String silo = "t_" + OTHER.replace("-", "");
    String siloed = AGENT.replace("0a", "0b");
    bus.store.sql(
        "create schema %1$s; create table %1$s.agents as select '%2$s'::uuid id, '%3$s'::uuid tenant_id; grant usage on schema %1$s to public; grant select on %1$s.agents to public"
            .formatted(silo, siloed, OTHER));
    bus.create("probectl.network.results", 1);
    park(Lane.LEGACY, TENANT, result(TENANT, AGENT));
    park(Lane.LEGACY, OTHER, result(OTHER, siloed));
    park(Lane.LEGACY, TENANT, new byte[] {-1});
    park(Lane.LEGACY, TENANT, result(TENANT, ""));
    park(Lane.LEGACY, OTHER, result(TENANT, AGENT));
    park(Lane.LEGACY, "x'; --", result("x'; --", AGENT));
    park(Lane.LEGACY, OTHER, result(OTHER, AGENT));
    park(Lane.LEGACY, TENANT, result(TENANT, siloed));

    assertThat(bus.cli("revive", "--all", "--yes").exited(3).err())
        .contains(
            "2 letters revived; 6 refused",
            "1 × Not verified: the value is not a Result",
            "1 × Not verified: it names no tenant",
            "1 × Not verified: the tenant in its key",
            "1 × Not verified: its tenant or agent is not a UUID",
            "2 × Not verified: the registry has no such agent");
    assertThat(bus.read("probectl.network.results")).hasSize(2);
  }

  @Test
  void registryOutageStopsTheRunAndRefusesNobody() {
    bus.create("probectl.network.results", 1);
    park(Lane.LEGACY, TENANT, result(TENANT, AGENT));
    Console console = bus.store.console("ana");
    Plan plan = console.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    bus.store.sql("alter table agents rename to away");

    Report report = console.run(plan, _ -> {}).execute();

    assertThat(report.failure()).contains("The registry cannot verify");
    assertThat(report.refused()).isZero();
    assertThat(bus.cli("revive", "--all", "--yes", "--json").exited(1).out()).isEmpty();
    assertThat(bus.states()).containsExactly("0:0 open");
    bus.cli("skip", "--all", "--note", "closing needs no registry", "--yes").succeeded();
  }

  @Test
  void whatTheReplayerHasPassedIsShownSoAndLeftOutOfARevive() {
    bus.create("probectl.flow.events", 1);
    IntStream.range(0, 3).forEach(i -> park(FLOW, TENANT, Bus.bytes("v" + i)));
    Console console = bus.store.console("ana");
    Plan plan = console.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    bus.commit(REPLAYER, FLOW, 2);

    assertThat(bus.states()).containsExactly("0:0 replayed", "0:1 replayed", "0:2 open");
    assertThat(console.run(plan, _ -> {}).execute().done()).isEqualTo(1);
    assertThat(bus.revive("0:0").succeeded().err()).contains("may deliver it twice");
  }

  @Test
  void replayerIsAdvancedOverTheHandledPrefixOnly() {
    bus.create("probectl.flow.events", 1);
    IntStream.range(0, 4).forEach(i -> park(FLOW, TENANT, Bus.bytes("v" + i)));
    bus.revive("0:0").succeeded();
    bus.cli("skip", "--id", "0:1", "--id", "0:3", "--note", "n", "--yes").succeeded();

    assertThat(bus.cli("groups").err())
        .contains("would still resend 3 letters handled here", "advanced past 2", "nixie advance");
    bus.cli("advance").exited(3);
    bus.store.cli("vic", "advance", "--yes").exited(1);
    bus.cli("advance", "--note", "done here", "--yes").succeeded();

    assertThat(
            Bus.get(Bus.ADMIN.listConsumerGroupOffsets(REPLAYER).partitionsToOffsetAndMetadata())
                .get(new TopicPartition(FLOW, 0))
                .offset())
        .isEqualTo(2);
    assertThat(bus.cli("audit", "list", "--action", "advance").out())
        .contains("done here", "from 0 to 2");
    assertThat(bus.cli("groups").err())
        .contains("would still resend 1 letter")
        .doesNotContain("nixie advance");
    assertThat(bus.states()).containsExactly("0:0 sent", "0:1 skipped", "0:2 open", "0:3 skipped");
  }

  @Test
  void secondDeathIsKnownByItsBytesAndCountsForOneOfTwoTwins() {
    bus.create("probectl.flow.events", 1);
    park(FLOW, TENANT, Bus.bytes("v"));
    park(FLOW, TENANT, Bus.bytes("v"));
    bus.cli("revive", "--all", "--yes").succeeded();
    park(FLOW, TENANT, Bus.bytes("v"));

    assertThat(bus.cli("list", "--id", "0:2", "--json").fields("state"))
        .containsExactly("died-again");
    assertThat(bus.cli("list", "--state", "all", "--json").fields("state"))
        .containsExactlyInAnyOrder("returned", "sent", "died-again");
  }

  private void park(String topic, String key, byte[] value) {
    bus.ensure(topic);
    bus.send(new ProducerRecord<>(topic, Bus.bytes(key), value));
  }

  private static byte[] result(String tenant, String agent) {
    Function<String, UnknownFieldSet.Field> text =
        value ->
            UnknownFieldSet.Field.newBuilder()
                .addLengthDelimited(ByteString.copyFromUtf8(value))
                .build();
    return UnknownFieldSet.newBuilder()
        .addField(1, text.apply(tenant))
        .addField(2, text.apply(agent))
        .build()
        .toByteArray();
  }
}
