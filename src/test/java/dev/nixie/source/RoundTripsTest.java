package dev.nixie.source;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.console.Console;
import dev.nixie.fixture.Agents;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// On a link with 80 ms round trips, one for each of a thousand letters would take over a minute.
class RoundTripsTest {
  private static final int LETTERS = 1_000;

  /// What connecting, planning and a batch may take, on all links together.
  private static final int MOST = 200;

  private Store store;
  private List<Link> links;

  @Nested
  class Table {
    @RegisterExtension final Store own = Store.withLog();

    @Test
    void takesNoneForEachLetter() {
      own.manyDead(1, LETTERS);
      through(own);

      lookAndClose();
      few("fix --all --set /source=\"gog\" --note n --all-at-once --yes");
      few("audit list --diff");
      own.sql("update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE'");
      reviveAndLookBack();
    }

    @Test
    void noneForEachLargePayload() {
      own.manyDead(1, LETTERS);
      own.sql(
          "update inbox set operation = operation || jsonb_build_object('memo', repeat(md5(id), 1500))");
      through(own);

      few("list --search 7");
      few("fix --all --set /source=\"gog\" --note n --all-at-once --yes");
      few("audit verify");

      assertThat(own.count("inbox where operation ->> 'source' = 'gog'")).isEqualTo(LETTERS);
    }

    @Test
    void laterSearchTakesNoneThoughManyLettersHaveLeft() {
      own.manyDead(1, 6_000);
      own.cli("ana", "revive", "--all", "--all-at-once", "--yes").succeeded();
      own.dead("left", "STORE.FAILURE");
      Link link = own.throughLink();
      Console console = own.console("ana");
      Selection all = Selection.UNHANDLED.inStates(State.ALL);
      console.readAll(all);
      console.board().searchSources(all.searching("steam"), () -> true);
      int before = link.roundTrips();

      console.board().searchSources(all.searching("K599"), () -> true);

      assertThat(link.roundTrips()).isEqualTo(before);
      assertThat(console.board().select(all.searching("K599")).count()).isEqualTo(11);
    }
  }

  @Nested
  class Topic {
    @RegisterExtension final Bus bus = new Bus();

    @Test
    void takesNoneForEachLetter() {
      fill(bus.dlt, _ -> Bus.spring(bus.origin, 0, Bus.TIMEOUT));
      through(bus.store, bus.throughLink());

      lookAndClose();
      few("fix --all --set /n=0 --note n --all-at-once --yes");
      few("export --state all --out " + store.home.resolve("fixed.jsonl"));
      // It is refused, but only after each fixed copy has been read from the log.
      few("settle --state all --search n --note n --yes", 3);
      few("list --state all");
      assertThat(bus.delivered()).hasSize(LETTERS);
    }

    @Test
    void noneForEachOriginalThatAShareGroupOnlyRefersTo() {
      fill(bus.origin, _ -> List.of());
      fill(
          bus.dlt,
          i ->
              Bus.headers(
                  "__dlq.errors.topic",
                  bus.origin,
                  "__dlq.errors.partition",
                  "0",
                  "__dlq.errors.offset",
                  "" + i));
      bus.source("class: transient");
      through(bus.store, bus.throughLink());

      reviveAndLookBack();

      assertThat(bus.delivered()).hasSize(2 * LETTERS);
    }

    private void fill(String topic, IntFunction<List<Header>> headers) {
      for (int i = 0; i < LETTERS; i++) {
        bus.producer.send(
            new ProducerRecord<>(
                topic,
                0,
                Bus.bytes("k" + i),
                Bus.bytes("{\"n\":" + (i + 1) + "}"),
                headers.apply(i)));
      }
      bus.producer.flush();
    }
  }

  @Nested
  class Stream {
    @RegisterExtension final Agents agents = new Agents();

    @Test
    void takesNoneForEachLetter() {
      agents.subscribe(Agents.NODE, "node");
      IntStream.range(0, LETTERS).forEach(i -> agents.dead("{\"n\":" + i + "}"));
      try (var link = new Link(Agents.port())) {
        agents.connectTo(link.port());
        through(agents.store, link);

        lookAndClose();
        reviveAndLookBack();
      }
    }
  }

  private void lookAndClose() {
    few("groups --by /n");
    few("list --search 7");
    few("explain --all");
    few("export --all --out " + store.home.resolve("letters.jsonl"));
    few(
        "find "
            + store.file(
                "ids.txt",
                IntStream.range(0, LETTERS).mapToObj(i -> "k" + i).collect(joining("\n"))));
    few("skip --all --note n --yes");
    few("reopen --all --note n --yes");
  }

  private void reviveAndLookBack() {
    few("revive --all --all-at-once --yes");
    few("list --state all");
    few("runs");
    few("audit verify");
    few("review --since 1h --out " + store.home.resolve("review.html"));
  }

  private void through(Store used, Link... others) {
    store = used;
    links = new ArrayList<>(List.of(others));
    links.add(used.throughLink());
  }

  private void few(String command) {
    few(command, 0);
  }

  private void few(String command, int exit) {
    int before = links.stream().mapToInt(Link::roundTrips).sum();
    store.cli("ana", command.split(" ")).exited(exit);

    assertThat(links.stream().mapToInt(Link::roundTrips).sum() - before)
        .as(command)
        .isBetween(1, MOST);
  }
}
