package dev.nixie.source.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.fixture.Agents;
import dev.nixie.fixture.Link;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.StreamEntryID;
import redis.clients.jedis.params.XReadGroupParams;

class StreamsTest {
  private static final String NODE = Agents.NODE;
  private static final String TOPIC = Agents.TOPIC;

  @RegisterExtension final Agents agents = new Agents();

  @Test
  void presetFindsItsStreamsAndShowsWhatAgenorWrote() {
    agents.redis.set("agenor:other:dlq", "not a stream");
    agents.dead("{}");
    agents.park(
        NODE,
        Agents.message("m2", "{}", "billing"),
        "7-2",
        "CompletionException: TimeoutException: 31 s",
        3);
    String once =
        agents.park(
            TOPIC,
            Agents.message("m3", "{\"content\": 1}", ""),
            null,
            "IllegalArgumentException",
            1);
    agents.park(TOPIC, Agents.message("m4", "{}", ""), "7-4", "delivery failed 3 time(s)", 3);

    assertThat(
            agents.cli("groups", "--json").succeeded().fields("source", "reason", "class", "count"))
        .containsExactly(
            "agents/topic:orders IllegalArgumentException permanent 1",
            "agents/node:n1 TimeoutException transient 2",
            "agents/topic:orders delivery failed # time(s) unknown 1");
    assertThat(
            agents.cli("show", "--source", "agents/topic:orders", "--id", once).succeeded().out())
        .contains(
            "topic delivery",
            "One attempt means that it was never retried",
            "2 of the 100,000 at which trimming deletes the oldest",
            "\"content\": 1");
  }

  @Test
  void reviveAddsTheOriginalFieldsExactlyAndThenDeletesTheEntry() {
    agents.subscribe(NODE, "node");
    byte[][] own =
        Stream.of("payload", "ÿþ", "a", "1", "b", "", "a", "3")
            .map(text -> text.getBytes(ISO_8859_1))
            .toArray(byte[][]::new);
    var add =
        new CommandArguments(Protocol.Command.XADD)
            .addObjects(NODE + ":dlq", "5-1", "dlq_reason", Agents.TIMEOUT)
            .addObjects((Object[]) own);
    agents.redis.getConnection().executeCommand(add);

    agents.revive("5-1").succeeded();

    var arrived =
        (List<?>)
            ((List<?>)
                    agents
                        .redis
                        .xrange(NODE.getBytes(UTF_8), new byte[] {'-'}, new byte[] {'+'})
                        .getFirst())
                .getLast();
    assertThat(arrived.toArray()).isEqualTo(own);
    assertThat(agents.redis.xlen(NODE + ":dlq")).isZero();
    assertThat(agents.states()).containsExactly("sent");
    assertThat(agents.cli("show", "--source", "agents", "--id", "5-1", "--hex").out())
        .contains("ff fe");
    agents.consume(NODE, "node");
    assertThat(agents.states()).containsExactly("consumed");
  }

  @Test
  void entriesOfOneDeliveryAreSentOnceAlsoAcrossRuns() {
    agents.subscribe(TOPIC, "one");
    agents.subscribe(TOPIC, "two");
    Supplier<String> twin =
        () -> agents.park(TOPIC, Agents.message("m1", "{\"n\":1}", ""), "7-1", Agents.TIMEOUT, 3);
    twin.get();
    twin.get();
    agents.park(TOPIC, Agents.message("m2", "{\"n\":2}", ""), "7-2", Agents.TIMEOUT, 3);

    assertThat(agents.cli("revive", "--all", "--yes").succeeded().err())
        .contains(
            "reaches every subscriber of " + TOPIC, "The two are sent once", "read by one and two");
    String late = twin.get();
    assertThat(
            agents
                .cli("fix", "--id", late, "--set", "/n=5", "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("has gone without this fix");
    assertThat(agents.revive(late).succeeded().out()).contains("Sent once, with");

    assertThat(agents.payloads(TOPIC)).containsExactly("{\"n\":1}", "{\"n\":2}");
    assertThat(agents.redis.xlen(TOPIC + ":dlq")).isZero();
    agents.consume(TOPIC, "two");
    agents
        .consume(TOPIC, "one")
        .forEach(entry ->
            agents.park(TOPIC, entry.getFields(), entry.getID().toString(), Agents.TIMEOUT, 3));
    assertThat(agents.states())
        .containsExactlyInAnyOrder(
            "returned", "returned", "consumed", "consumed", "died-again", "died-again");
    agents.cli("audit", "verify").succeeded();
  }

  @Test
  void twoOperatorsWithOneDeliveryEachSendItOnce() {
    agents.subscribe(TOPIC, "one");
    for (int n = 0; n < 5; n++) {
      var message = Agents.message("m" + n, "v" + n, "");
      String sourceId = "7-" + n;
      Stream.of("ana", "ben")
          .map(user -> Map.entry(user, agents.park(TOPIC, message, sourceId, Agents.TIMEOUT, 3)))
          .toList()
          .stream()
          .map(own ->
              CompletableFuture.supplyAsync(
                  () -> agents.store.cli(own.getKey(), "revive", "--id", own.getValue(), "--yes"),
                  Thread::startVirtualThread))
          .toList()
          .forEach(CompletableFuture::join);
    }

    assertThat(agents.payloads(TOPIC)).containsExactly("v0", "v1", "v2", "v3", "v4");
  }

  @Test
  void streamWithNoLiveReaderIsLeftOut() {
    String id = agents.dead("{}");
    assertThat(agents.revive(id).exited(3).out()).contains("which does not exist");
    agents.subscribe(NODE, "node");
    agents.source("preset: agenor, reader-idle: 1s");
    await()
        .untilAsserted(() ->
            assertThat(agents.cli("show", "--source", "agents", "--id", id).out())
                .contains("no live reader"));

    agents.revive(id).exited(3);
    assertThat(agents.payloads(NODE)).isEmpty();
    assertThat(agents.states()).containsExactly("open");
  }

  @Test
  void readerThatWaitsOnAQuietStreamIsNotTakenForDead() {
    String id = agents.dead("{}");
    agents.redis.xgroupCreate(NODE, "node", StreamEntryID.XGROUP_LAST_ENTRY, true);
    try (var reader = new Jedis("127.0.0.1", Agents.port())) {
      var waiting =
          CompletableFuture.supplyAsync(
              () ->
                  reader.xreadGroup(
                      "node",
                      "w",
                      XReadGroupParams.xReadGroupParams().block(20_000),
                      Map.of(NODE, StreamEntryID.XREADGROUP_UNDELIVERED_ENTRY)),
              Thread::startVirtualThread);
      await().until(() -> agents.redis.clientList().contains("cmd=xreadgroup"));

      agents.revive(id).succeeded();
      assertThat(waiting.join()).hasSize(1);
    }
  }

  @Test
  void entrysFieldsCannotSteerIt() {
    agents.subscribe("payments", "node");
    var fields =
        Agents.parked("payments", Agents.message("m1", "{}", "x"), "7-1", Agents.TIMEOUT, 3);
    String id = agents.redis.xadd(NODE + ":dlq", StreamEntryID.NEW_ENTRY, fields).toString();

    assertThat(agents.revive(id).exited(3).out()).contains("belongs to " + NODE);
    assertThat(agents.payloads("payments")).isEmpty();
  }

  @Test
  void twoOfFiveThatWereTrimmedAreReportedAsNoLongerThere() {
    agents.subscribe(NODE, "node");
    IntStream.range(0, 5).forEach(i -> agents.dead("v" + i));
    Console console = agents.store.console("ana");
    Plan plan = console.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    agents.redis.xtrim(NODE + ":dlq", 3, false);
    var outcomes = new ArrayList<Outcome>();

    console.run(plan, outcomes::add).execute();

    assertThat(agents.payloads(NODE)).containsExactly("v2", "v3", "v4");
    assertThat(outcomes)
        .filteredOn(one -> one.kind() == Outcome.Kind.REFUSED)
        .hasSize(2)
        .allMatch(one -> one.why().contains("no longer there"));
  }

  @Test
  void prefixThatMatchesNothingDoesNotPassForHealthy() {
    agents.source("preset: agenor, prefix: typo");

    assertThat(agents.cli("groups").err()).contains("nothing on its server matches it");
    assertThat(agents.cli("doctor").out()).contains("Nothing on its server matches it");
  }

  @Test
  void closenessOfTrimmingIsSaid() {
    agents.source("preset: agenor, max-length: 4");
    IntStream.range(0, 3).forEach(i -> agents.dead("{}"));

    assertThat(agents.cli("groups").err())
        .contains("3 of the 4 at which trimming deletes the oldest");
  }

  @Test
  void settledEntryIsKeptInTheLogAndPutBackWithItsWarning() {
    agents.subscribe(NODE, "node");
    String id = agents.dead("{\"n\": 1}");
    var fields = agents.redis.xrange(NODE + ":dlq", "-", "+").getFirst().getFields();

    assertThat(agents.cli("settle", "--id", id, "--note", "by hand", "--yes").succeeded().out())
        .contains("Enforced");
    assertThat(agents.redis.xlen(NODE + ":dlq")).isZero();
    assertThat(agents.cli("show", "--source", "agents", "--id", id).out())
        .contains("\"n\": 1", "Settled by ana");
    agents.store.cli("ben", "reopen", "--id", id, "--note", "not paid", "--yes").succeeded();

    var back = agents.redis.xrange(NODE + ":dlq", "-", "+").getFirst();
    assertThat(back.getFields()).isEqualTo(fields);
    assertThat(agents.states()).containsExactlyInAnyOrder("returned", "open");
    assertThat(agents.cli("runs", "--json").fields("state", "left")).containsOnly("done 0");
    agents.cli("reopen", "--id", id, "--note", "twice", "--yes").exited(3);
    assertThat(agents.revive(back.getID().toString()).succeeded().err()).contains("It was settled");
    agents.cli("audit", "verify").succeeded();
  }

  @Test
  void reopenInDoubtStaysClosedIfNotSentAndIsFoundIfItArrived() {
    String id = agents.dead("{}");
    agents.cli("skip", "--id", id, "--note", "n", "--yes").succeeded();
    try (var link = new Link(Agents.port())) {
      agents.connectTo(link.port());
      link.cutAt("XADD", Link.Cut.BEFORE_THE_SERVER_HEARS);
      agents.cli("reopen", "--id", id, "--note", "n", "--yes").exited(3);
      assertThat(agents.states()).containsExactly("in-doubt");

      agents.cli("resolve", "--id", id, "--not-sent", "--note", "looked", "--yes").succeeded();
      assertThat(agents.states()).containsExactly("skipped");
      link.cutAt("XADD", Link.Cut.BEFORE_THE_CLIENT_HEARS);
      agents.cli("reopen", "--id", id, "--note", "n", "--yes").exited(3);
      agents.states();
      assertThat(agents.states()).containsExactlyInAnyOrder("returned", "open");
    }
    assertThat(agents.payloads(NODE + ":dlq")).containsExactly("{}");
  }

  @Test
  void brokenReaderGetsFiveAndTheRunHalts() {
    agents.subscribe(NODE, "node");
    IntStream.range(0, 100).forEach(i -> agents.dead("v" + i));
    agents.store.every(20, agents::failWaiting);

    assertThat(agents.cli("revive", "--all", "--yes").exited(3).err())
        .contains("The run halted", "5 letters revived");
    await()
        .untilAsserted(
            () -> assertThat(agents.states()).filteredOn("died-again"::equals).hasSize(5));
  }

  @Test
  void pacedRunGoesAsFastAsItsReaderAcknowledges() {
    agents.subscribe(NODE, "node");
    agents.source("preset: agenor, time-to-die: 1s");
    IntStream.range(0, 400).forEach(i -> agents.dead("v" + i));
    var most = new AtomicInteger();
    agents.store.every(
        20, () -> most.accumulateAndGet(agents.consume(NODE, "node").size(), Math::max));

    agents.cli("revive", "--all", "--outstanding", "40", "--yes").succeeded();

    assertThat(most.get()).isBetween(5, 40);
    assertThat(agents.cli("list", "--json").json()).isEmpty();
  }

  @Test
  void anyOtherStreamIsMappedByItsFieldNames() {
    agents.redis.xadd("mail", StreamEntryID.NEW_ENTRY, Map.of("hello", "1"));
    agents.source(
        "stream: mail-dead, target: mail, reader-idle: null, fields: { payload: json, reason: why, attempts: tries, drop: [\"retry_*\"] }");
    assertThat(agents.cli("groups").succeeded().err()).contains("there is no stream mail-dead");
    String id =
        agents
            .redis
            .xadd(
                "mail-dead",
                StreamEntryID.NEW_ENTRY,
                Map.of(
                    "json",
                    "{\"to\":\"x\"}",
                    "why",
                    "Read timed out after 300ms",
                    "tries",
                    "4",
                    "retry_at",
                    "1",
                    "mine",
                    "1"))
            .toString();

    assertThat(agents.cli("list", "--json").fields("reason", "class", "attempts"))
        .containsExactly("Read timed out after # transient 4");
    agents.cli("fix", "--id", id, "--set", "/to=\"y\"", "--note", "n", "--yes").succeeded();
    Map<String, String> sent = agents.redis.xrevrange("mail", "+", "-").getFirst().getFields();
    assertThat(sent).isEqualTo(Map.of("json", "{\"to\":\"y\"}", "mine", "1"));

    sent.put("why", "again");
    agents.redis.xadd("mail-dead", StreamEntryID.NEW_ENTRY, sent);
    assertThat(agents.states()).containsExactlyInAnyOrder("returned", "died-again");
  }

  @Test
  void originalThatCouldNotBeDeletedIsNeverOfferedAndGoesWithTheNextLook() {
    agents.subscribe(NODE, "node");
    String id = agents.dead("v");
    try (var link = new Link(Agents.port())) {
      agents.connectTo(link.port());
      link.cutAt("XDEL", Link.Cut.BEFORE_THE_SERVER_HEARS);
      assertThat(agents.revive(id).succeeded().out()).contains("left behind");
      assertThat(agents.store.cli("vic", "groups").succeeded().err())
          .contains("still holds 1 letter that Nixie has handled");
      agents.revive(id).exited(3);

      agents.cli("groups").succeeded();
    }
    assertThat(agents.redis.xlen(NODE + ":dlq")).isZero();
    assertThat(agents.payloads(NODE)).containsExactly("v");
    assertThat(agents.cli("audit", "list", "--json").fields("action"))
        .containsExactly("revive", "sent", "removed");
  }
}
