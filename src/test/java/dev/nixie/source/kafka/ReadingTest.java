package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.console.Console;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Ran;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReadingTest {
  @RegisterExtension final Bus bus = new Bus();

  @Test
  void onlyCommittedRecordsCountAndAnOpenTransactionIsNamed() {
    try (var producer = Bus.producer(Map.of("transactional.id", bus.dlt))) {
      producer.initTransactions();
      for (int i = 0; i < 5; i++) {
        producer.beginTransaction();
        Bus.get(producer.send(new ProducerRecord<>(bus.dlt, Bus.bytes("v" + i))));
        if (i == 3) {
          producer.abortTransaction();
        } else if (i < 3) {
          producer.commitTransaction();
        }
      }

      Ran groups = bus.cli("groups", "--json").succeeded();
      assertThat(groups.fields("reason", "count")).containsExactly("(no reason recorded) 3");
      assertThat(groups.err()).contains("an open transaction hides up to 1 record");
      assertThat(bus.cli("list", "--id", "0:1", "--id", "0:6", "--id", "0:8", "--id", "00:0").out())
          .isEmpty();
      producer.abortTransaction();
    }
  }

  @Test
  void lettersThatRetentionTookAfterThePlanAreReportedAsGone() {
    IntStream.range(0, 5).forEach(i -> bus.dead("k", "v" + i));
    Console console = bus.store.console("ana");
    Plan plan = console.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    bus.trim(bus.dlt, 2);

    var outcomes = new ArrayList<Outcome>();
    console.run(plan, outcomes::add).execute();

    assertThat(bus.delivered()).containsExactly("v2", "v3", "v4");
    assertThat(outcomes).filteredOn(one -> one.why().contains("no longer there")).hasSize(2);
    assertThat(console.readAll(Selection.UNHANDLED.inStates(Set.of(State.EXPIRED))).count())
        .isEqualTo(2);
    bus.trim(bus.dlt, 4);
    assertThat(bus.cli("groups").err())
        .contains("retention has deleted up to 2 letters that nobody acted on");
  }

  @Test
  void groupSaysWhenRetentionTakesItsOldest() {
    bus.create(bus.dlt, 1, "retention.ms", "" + Duration.ofHours(6).toMillis());
    Instant died = Instant.now().minus(Duration.ofMinutes(150)).truncatedTo(ChronoUnit.SECONDS);
    bus.send(new ProducerRecord<>(bus.dlt, 0, died.toEpochMilli(), null, Bus.bytes("v")));

    assertThat(bus.cli("groups", "--json").fields("expires"))
        .containsExactly(died.plus(Duration.ofHours(6)).toString());
    assertThat(bus.cli("groups").out()).contains("RETENTION DELETES", "in 3 h");
  }

  @Test
  void recreatedTopicIsANewSourceAndAnOldPlanSendsNothingFromIt() {
    bus.dead("k", "old");
    bus.dead("k", "old too");
    bus.cli("skip", "--id", "0:0", "--note", "n", "--yes").succeeded();
    Console console = bus.store.console("ana");
    Plan plan = console.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    bus.create(bus.dlt, 1);
    IntStream.range(0, 3).forEach(i -> bus.dead("new" + i, "v"));

    assertThat(console.run(plan, _ -> {}).execute().failure())
        .contains("deleted and created again");
    assertThat(console.readAll(Selection.UNHANDLED.inStates(State.ALL)).sorted(Sort.OLDEST_FIRST))
        .extracting(row -> row.facts().key() + " " + row.state())
        .containsExactly("new0 OPEN", "new1 OPEN", "new2 OPEN");
    assertThat(console.notices(Selection.UNHANDLED))
        .anyMatch(one -> one.text().contains("created again"));
    assertThat(bus.delivered()).isEmpty();
  }

  @Test
  void withoutADatabaseATopicCanBeReadButNotActedOn() {
    bus.dead("k", "v");
    String profile =
        bus.store
            .file(
                "alone.yaml",
                "{ connections: { bus: { kafka: \"%s\" } }, sources: { o: { connection: bus, topic: %s } } }"
                    .formatted(Bus.address(), bus.dlt))
            .toString();

    assertThat(
            Ran.run(bus.store.environment, null, List.of("list", "--json", "-p", profile))
                .succeeded()
                .fields("id"))
        .containsExactly("0:0");
    assertThat(
            Ran.run(bus.store.environment, null, List.of("revive", "--all", "--yes", "-p", profile))
                .exited(1)
                .err())
        .contains("no PostgreSQL connection for the audit log");
    assertThat(bus.delivered()).isEmpty();
  }

  @Test
  void listFailsWhileTheLogIsDownSinceHandledLettersWouldLookOpen() {
    bus.dead("k", "v");
    bus.store.throughLink().close();

    assertThat(bus.cli("list").exited(1).err()).contains("handled letters may show as open");
    bus.revive("0:0").exited(1);
    assertThat(bus.delivered()).isEmpty();
  }
}
