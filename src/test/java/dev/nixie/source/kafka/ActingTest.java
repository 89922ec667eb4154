package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Ran;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ActingTest {
  @RegisterExtension final Bus bus = new Bus();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          __consumer_offsets |               | internal topic
          _schemas           | target: "*"   | internal topic
          nowhere            |               | does not exist
          ../../etc          |               | does not exist
          @-dlt              |               | itself a dead-letter topic
          payouts.DLT        | target: "*"   | itself a dead-letter topic
          payouts            | target: @     | the profile's `target` is
          payouts            |               | belongs to
          """)
  void headersCannotSteerALetter(String named, String keys, String why) {
    bus.create("payouts", 1);
    bus.source(keys == null ? "" : keys.replace("@", bus.origin));
    bus.dead(null, Bus.bytes("v"), Bus.spring(named.replace("@", bus.origin), 0, Bus.TIMEOUT));

    assertThat(bus.revive("0:0").exited(3).fields("outcome", "why").getFirst())
        .startsWith("refused")
        .contains(why);

    assertThat(bus.read("payouts")).isEmpty();
    assertThat(bus.delivered()).isEmpty();
    assertThat(bus.states()).containsExactly("0:0 open");
  }

  @Test
  void letterWithNoOriginNeedsATarget() {
    bus.dead(Bus.bytes("k"), Bus.bytes("v"), List.of());
    bus.source("class: transient");
    assertThat(bus.revive("0:0").exited(3).out()).contains("Set `target`");

    bus.source("class: transient, target: " + bus.origin);
    assertThat(bus.revive("0:0").succeeded().err()).contains("To " + bus.origin);
    assertThat(bus.delivered()).containsExactly("v");
  }

  @Test
  void partitionThatTheDestinationLacksIsRefused() {
    bus.dead(null, null, Bus.spring(bus.origin, 4, Bus.TIMEOUT));

    assertThat(bus.revive("0:0").exited(3).out()).contains("partition 4");
  }

  @Test
  void handledLettersAreOfferedToNobodyAgain() {
    IntStream.range(0, 4).forEach(i -> bus.dead("k", "v" + i));
    bus.revive("0:0").succeeded();
    assertThat(bus.cli("skip", "--id", "0:1", "--note", "test order", "--yes").succeeded().out())
        .contains("Recorded only");
    bus.cli("settle", "--id", "0:2", "--note", "by hand", "--yes").succeeded();

    assertThat(bus.store.cli("ben", "list", "--json").fields("id")).containsExactly("0:3");
    Ran again =
        bus.store.cli("ben", "revive", "--id", "0:0", "--id", "0:1", "--id", "0:2", "--yes");
    assertThat(again.exited(3).out())
        .contains("Revived by ana", "Skipped by ana", "Settled by ana");
    assertThat(bus.delivered()).containsExactly("v0");

    bus.store.cli("ben", "reopen", "--id", "0:1", "--note", "real after all", "--yes").succeeded();
    assertThat(bus.states()).containsExactly("0:0 sent", "0:1 open", "0:2 settled", "0:3 open");
  }

  @Test
  void ofTwoOperatorsOnlyOneSendsEachLetter() {
    IntStream.range(0, 200).forEach(i -> bus.dead("k", "v" + i));
    Request request = Request.of(Action.REVIVE).withPace(new Pace(1e6, 0, true, false));
    List<Run> runs =
        Stream.of("ana", "ben")
            .map(bus.store::console)
            .map(console -> console.run(console.plan(request, Selection.UNHANDLED), _ -> {}))
            .toList();

    int done = runs.parallelStream().map(Run::execute).mapToInt(Report::done).sum();

    assertThat(done).isEqualTo(200);
    assertThat(bus.delivered()).hasSize(200).doesNotHaveDuplicates();
  }

  @Test
  void rejectedWriteLeavesTheLetterOpenAndAfterAFixOnlyTheFixedCopyGoes() {
    bus.create(bus.origin, 1, "max.message.bytes", "100");
    bus.dead("k", "{\"n\": 1, \"pad\": \"" + "x".repeat(200) + "\"}");

    assertThat(
            bus.cli("fix", "--id", "0:0", "--set", "/n=2", "--note", "n", "--yes").exited(3).out())
        .contains("too large");
    assertThat(bus.states()).containsExactly("0:0 open");

    bus.create(bus.origin, 1);
    bus.revive("0:0").succeeded();
    assertThat(bus.delivered()).singleElement().asString().startsWith("{\"n\": 2,");
    assertThat(bus.show("0:0").get("advice").asText()).contains("not confirmed");
    assertThat(bus.cli("audit", "list", "--json").fields("action"))
        .containsExactly("fix", "not-sent", "revive", "sent");
  }

  @Test
  void sentBecomesConsumedWhenEveryGroupPassesAndConfirmedOnlyByProof() {
    bus.store.sql("create table shipped (id text); grant select on shipped to public");
    bus.source(
        "confirm: { connection: store, field: /id, sql: \"exists (select from shipped where id = letter.value)\" }");
    bus.commit("billing", bus.origin, 0);
    bus.commit("shipping", bus.origin, 0);
    bus.dead("k", "{\"id\": \"o'1\"}");

    assertThat(bus.revive("0:0").succeeded().err())
        .contains("read by billing and shipping", "also those that did not fail");
    bus.commit("billing", bus.origin, 1);
    assertThat(bus.show("0:0").get("advice").asText()).contains("waiting for shipping");
    bus.commit("shipping", bus.origin, 1);
    assertThat(bus.states()).containsExactly("0:0 consumed");

    bus.store.sql("insert into shipped values ('o''1')");
    assertThat(bus.states()).containsExactly("0:0 confirmed");
    bus.store.sql("delete from shipped");
    assertThat(bus.show("0:0").get("state").asText()).isEqualTo("confirmed");
  }

  @Test
  void planWarnsWhereTheProofAlreadyHoldsAndTheCheckCannotWrite() {
    bus.dead("k", "{\"id\": 1}");
    bus.source("confirm: { connection: store, field: /id, sql: \"letter.value = '1'\" }");
    assertThat(bus.cli("revive", "--all").exited(3).err()).contains("Already applied");

    bus.store.sql("create sequence counter; grant all on counter to public");
    bus.source("confirm: { connection: store, field: /id, sql: \"nextval('counter')\" }");
    assertThat(bus.cli("revive", "--all").exited(3).err()).contains("confirm.sql", "read-only");
  }

  @Test
  void anotherMessageWithTheSameBytesIsNoSecondDeath() {
    bus.dead("k", "v");
    bus.revive("0:0").succeeded();
    bus.dead("k", "v");

    assertThat(bus.states()).containsExactly("0:0 sent", "0:1 open");
  }

  @Test
  void secondDeathsAreFoundAmongThousandsOfOtherRecords() {
    IntStream.range(0, 3).forEach(i -> bus.dead("first", "first " + i));
    bus.cli("revive", "--all", "--yes").succeeded();
    var copies = bus.read(bus.origin);
    bus.failAgain(copies.get(0));
    manyDead(9_000);
    bus.failAgain(copies.get(2));

    assertThat(bus.states())
        .filteredOn(state -> !state.endsWith(" open"))
        .containsExactlyInAnyOrder(
            "0:0 returned", "0:1 sent", "0:2 returned", "0:3 died-again", "0:9004 died-again");
  }

  @Test
  void openConsoleStillConfirmsALetterThatItHasSeenConsumed() {
    bus.store.sql("create table shipped (id text); grant select on shipped to public");
    bus.source(
        "confirm: { connection: store, field: /id, sql: \"exists (select from shipped where id = letter.value)\" }");
    bus.dead("k", "{\"id\": 1}");
    bus.revive("0:0").succeeded();
    bus.commit("shipping", bus.origin, 1);
    var console = bus.store.console("ana");
    assertThat(console.readAll(Selection.UNHANDLED.inStates(Set.of(State.CONSUMED))).count())
        .isOne();

    bus.store.sql("insert into shipped values ('1')");
    console.follow();

    assertThat(bus.store.count("nixie.item where state = 'confirmed'")).isOne();
  }

  @Test
  void viewerSeesASecondDeathThatNobodyHasRecorded() {
    bus.dead("k", "v");
    bus.revive("0:0").succeeded();
    bus.failAgain(bus.read(bus.origin).getFirst());

    assertThat(bus.store.cli("vic", "list", "--json").fields("id", "state"))
        .containsExactly("0:1 died-again");
    assertThat(bus.store.count("nixie.item")).isEqualTo(2);
  }

  @Test
  void sendsThatWereNeverRecordedAreFoundAtTheDestination() {
    IntStream.range(0, 100).forEach(i -> bus.dead("k", "v" + i));
    failAppendsOf("sent");
    bus.cli("revive", "--all", "--max", "37", "--all-at-once", "--yes").exited(3);
    bus.store.sql("drop trigger fail on nixie.entry");

    assertThat(bus.states()).hasSize(100).filteredOn(state -> state.endsWith(" sent")).hasSize(37);
    assertThat(bus.store.count("nixie.item where state = 'sent'")).isEqualTo(37);
    bus.cli("revive", "--all", "--all-at-once", "--yes").succeeded();
    assertThat(bus.delivered()).hasSize(100).doesNotHaveDuplicates();
  }

  @Test
  void whatCannotBeProvedWaitsForAPerson() {
    bus.dead("k", "v0");
    bus.dead("k", "v1");
    failAppendsOf("sent");
    bus.cli("revive", "--all", "--yes").exited(3);
    bus.trim(bus.origin, 2);

    assertThat(bus.states()).containsExactly("0:0 in-doubt", "0:1 in-doubt");
    assertThat(bus.cli("revive", "--all", "--yes").exited(3).out())
        .contains("not known whether it was sent");
    bus.cli("skip", "--all", "--note", "n", "--yes").exited(3);
    bus.cli("resolve", "--id", "0:0", "--note", "n", "--yes").exited(2);
    bus.cli("resolve", "--id", "0:0", "--sent", "--note", "seen in the ledger", "--yes")
        .succeeded();
    bus.cli("resolve", "--all", "--not-sent", "--note", "not in the ledger", "--yes").succeeded();

    assertThat(bus.states()).containsExactly("0:0 quiet", "0:1 open");
    assertThat(bus.delivered()).isEmpty();
  }

  @Test
  void copyThatArrivesAfterItWasResolvedAsNotSentIsNotSentAgain() {
    bus.dead("k", "v0");
    bus.dead("k", "v1");
    failAppendsOf("sent");
    bus.cli("revive", "--all", "--yes").exited(3);
    bus.store.sql("drop trigger fail on nixie.entry");
    var late = bus.read(bus.origin).getFirst();
    bus.trim(bus.origin, 2);
    bus.cli("resolve", "--all", "--not-sent", "--note", "not in the ledger", "--yes").succeeded();

    Bus.get(
        bus.producer.send(
            new ProducerRecord<>(bus.origin, 0, late.key(), late.value(), late.headers())));

    assertThat(bus.cli("revive", "--all", "--yes", "--json").exited(3).fields("id", "outcome"))
        .containsExactly("0:0 refused", "0:1 done");
    bus.failAgain(late);
    assertThat(bus.revive("0:0").exited(3).out())
        .contains("sent after all", "It is now 0:2", "Skip this one");
    assertThat(bus.delivered()).containsExactly("v0", "v1");
    bus.cli("skip", "--id", "0:0", "--note", "sent already", "--yes").succeeded();
  }

  @Test
  void batchesThatOverlapKeepEachPartitionInOrder() {
    List<String> values = manyDead(9_000);

    bus.cli("revive", "--all", "--all-at-once", "--yes").succeeded();

    assertThat(bus.delivered()).isEqualTo(values);
    assertThat(bus.cli("runs", "show", "1").out()).contains("9,000 sent; nothing can confirm");
  }

  @Test
  void logThatFailsBetweenOverlappingBatchesStopsTheRunAndLosesNoLetter() {
    List<String> values = manyDead(7_000);
    failAppendsOf("sent");

    bus.cli("revive", "--all", "--all-at-once", "--yes").exited(3);

    assertThat(bus.delivered().size()).isIn(2_000, 4_000);
    bus.store.sql("drop trigger fail on nixie.entry");
    bus.cli("runs", "resume", "1").succeeded();
    assertThat(bus.delivered()).isEqualTo(values);
  }

  @Test
  void nothingIsSentWhenTheIntentCannotBeLogged() {
    bus.dead("k", "v");
    failAppendsOf("revive");

    assertThat(bus.revive("0:0").exited(1).err()).contains("audit log could not be written");
    assertThat(bus.delivered()).isEmpty();
  }

  private void failAppendsOf(String action) {
    bus.store.sql(
        "create trigger fail before insert on nixie.entry for each row when (new.action = '"
            + action
            + "') execute function nixie.refuse()");
  }

  /// Their values, in order.
  private List<String> manyDead(int count) {
    List<String> values = IntStream.range(0, count).mapToObj(i -> "v" + i).toList();
    values.forEach(value ->
        bus.producer.send(
            new ProducerRecord<>(
                bus.dlt,
                0,
                Bus.bytes("k"),
                Bus.bytes(value),
                Bus.spring(bus.origin, 0, Bus.TIMEOUT))));
    bus.producer.flush();
    return values;
  }
}
