package dev.nixie.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Agents;
import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.sqs.model.Message;

/// The real program is killed at each step of a batch, on the sources that delete their originals.
/// The first batch, of 7, goes through.
class KilledWhileRemovingTest {
  private static final String[] REVIVE = {
    "revive", "--all", "--all-at-once", "--max-rate", "35", "--yes"
  };
  private static final int LETTERS = 20;

  @Nested
  class OnAStream {
    @RegisterExtension final Agents agents = new Agents();

    /// A copy that arrived is found in its stream, so only one that did not is in doubt.
    @ParameterizedTest
    @CsvSource({
      "nixie.append, 3, BEFORE_THE_SERVER_HEARS, 7, 0",
      "nixie.append, 3, BEFORE_THE_CLIENT_HEARS, 7, 7",
      "XADD,         2, BEFORE_THE_SERVER_HEARS, 7, 7",
      "XADD,         2, BEFORE_THE_CLIENT_HEARS, 14, 0",
      "nixie.append, 4, BEFORE_THE_CLIENT_HEARS, 14, 0",
      "XDEL,         2, BEFORE_THE_CLIENT_HEARS, 14, 0"
    })
    void everyLetterIsAccountedFor(String step, int time, Link.Cut cut, int sent, int inDoubt)
        throws Exception {
      agents.subscribe(Agents.NODE, "node");
      List<String> values = IntStream.range(0, LETTERS).mapToObj(i -> "v" + i).toList();
      values.forEach(agents::dead);
      try (var link = new Link(Agents.port())) {
        agents.connectTo(link.port());
        agents.store.kill(
            step.startsWith("nixie") ? agents.store.throughLink() : link, step, time, cut, REVIVE);

        assertThat(agents.payloads(Agents.NODE)).hasSize(sent);
        agents.store.cli("ben", "runs").succeeded();
        agents.store.cli("ben", "runs", "resume", "1").succeeded();
        assertThat(agents.payloads(Agents.NODE)).hasSize(LETTERS - inDoubt);
        settleDoubts(agents.store, inDoubt, "--not-sent");
      }
      assertThat(agents.payloads(Agents.NODE)).containsExactlyInAnyOrderElementsOf(values);
      assertThat(agents.redis.xlen(Agents.NODE + ":dlq")).isZero();
    }
  }

  @Nested
  class OnAQueue {
    @RegisterExtension final Jobs jobs = new Jobs();

    /// SQS cannot show that a copy arrived, so only a person can say.
    @ParameterizedTest
    @CsvSource({
      "nixie.append,       4, BEFORE_THE_SERVER_HEARS, 7, 0",
      "nixie.append,       4, BEFORE_THE_CLIENT_HEARS, 7, 7",
      "MessageBody,        2, BEFORE_THE_SERVER_HEARS, 7, 7",
      "MessageBody,        2, BEFORE_THE_CLIENT_HEARS, 14, 7",
      "nixie.append,       5, BEFORE_THE_CLIENT_HEARS, 14, 0",
      "DeleteMessageBatch, 2, BEFORE_THE_SERVER_HEARS, 14, 0"
    })
    void everyLetterIsAccountedFor(String step, int time, Link.Cut cut, int sent, int inDoubt)
        throws Exception {
      List<String> values = jobs.manyDead(LETTERS);
      jobs.source("class: transient, hide-for: 3s");
      try (var link = new Link(Jobs.SQS.port)) {
        jobs.connectTo(link.port());
        jobs.store.kill(
            step.startsWith("nixie") ? jobs.store.throughLink() : link, step, time, cut, REVIVE);
        jobs.source("class: transient");
        await().until(() -> jobs.hidden(jobs.dlq) == 0);

        assertThat(jobs.depth(jobs.origin)).isEqualTo(sent);
        jobs.store.cli("ben", "runs", "resume", "2").succeeded();
        assertThat(jobs.depth(jobs.origin)).isEqualTo(sent == 7 ? LETTERS - inDoubt : LETTERS);
        settleDoubts(jobs.store, inDoubt, sent == 7 ? "--not-sent" : "--sent");
      }
      assertThat(jobs.drain(jobs.origin))
          .map(Message::body)
          .containsExactlyInAnyOrderElementsOf(values);
      assertThat(jobs.depth(jobs.dlq)).isZero();
    }
  }

  private static void settleDoubts(Store store, int inDoubt, String word) {
    assertThat(store.cli("ben", "list", "--json").succeeded().fields("state"))
        .isEqualTo(Collections.nCopies(inDoubt, "in-doubt"));
    if (inDoubt > 0) {
      store.cli("ben", "revive", "--all", "--yes").exited(3);
      store.cli("ben", "resolve", "--all", word, "--note", "checked", "--yes").succeeded();
      store.cli("ben", "revive", "--all", "--yes").succeeded();
    }
    store.cli("vic", "audit", "verify").succeeded();
  }
}
