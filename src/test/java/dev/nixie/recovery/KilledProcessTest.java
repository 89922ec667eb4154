package dev.nixie.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The real program is killed at each step of a batch. The first batch, of 37, goes through.
class KilledProcessTest {
  private static final String[] REVIVE = {
    "revive", "--all", "--all-at-once", "--max-rate", "185", "--yes"
  };

  @RegisterExtension final Bus bus = new Bus();
  final Store store = bus.store;

  @ParameterizedTest
  @CsvSource({
    "nixie.steer,  1, BEFORE_THE_CLIENT_HEARS, 0",
    "fixed (,      2, BEFORE_THE_SERVER_HEARS, 37",
    "fixed (,      2, BEFORE_THE_CLIENT_HEARS, 37",
    "nixie.append, 2, BEFORE_THE_SERVER_HEARS, 37",
    "nixie.append, 2, BEFORE_THE_CLIENT_HEARS, 74"
  })
  void onATable(String statement, int time, Link.Cut cut, int sent) throws Exception {
    store.source("inbox", "{ connection: store, preset: inbox }").manyDead(1, 100);

    kill(statement, time, cut);

    assertThat(store.count("inbox where status = 'pending'")).isEqualTo(sent);
    assertThat(run()).isEqualTo("silent %d 0 %d".formatted(sent, 100 - sent));
    store.service.sweep();
    store.cli("ben", "runs", "resume", "1").succeeded();
    store.service.sweep();
    assertThat(store.count("postings"))
        .isEqualTo(100)
        .isEqualTo(store.count("nixie.item where state = 'sent'"));
    store.cli("vic", "audit", "verify").succeeded();
  }

  /// A batch appends twice: its intent, and then its outcomes.
  @ParameterizedTest
  @CsvSource({
    "3, BEFORE_THE_SERVER_HEARS, 37, 0",
    "3, BEFORE_THE_CLIENT_HEARS, 37, 37",
    "2, BEFORE_THE_SERVER_HEARS, 37, 0",
    "4, BEFORE_THE_SERVER_HEARS, 74, 0",
    "4, BEFORE_THE_CLIENT_HEARS, 74, 0"
  })
  void onATopic(int append, Link.Cut cut, int sent, int inDoubt) throws Exception {
    List<String> values = IntStream.range(0, 100).mapToObj(i -> "v" + i).toList();
    values.forEach(value -> bus.dead(value, value));

    kill("nixie.append", append, cut);

    assertThat(bus.delivered()).hasSize(sent);
    // An intent is reconciled from the second look on.
    assertThat(run()).isEqualTo("silent %d %d %d".formatted(sent, inDoubt, 100 - sent - inDoubt));
    assertThat(store.cli("ben", "runs").err()).contains("nixie runs resume 1", "nixie runs stop 1");
    store.cli("ben", "runs", "resume", "1").succeeded();
    assertThat(bus.delivered()).hasSize(100 - inDoubt).doesNotHaveDuplicates();
    if (inDoubt > 0) {
      bus.cli("revive", "--all", "--all-at-once", "--yes").exited(3);
      bus.cli("resolve", "--all", "--not-sent", "--note", "checked", "--yes").succeeded();
      bus.cli("revive", "--all", "--all-at-once", "--yes").succeeded();
    }
    assertThat(bus.delivered()).containsExactlyInAnyOrderElementsOf(values);
    store.cli("vic", "audit", "verify").succeeded();
  }

  private void kill(String statement, int time, Link.Cut cut) throws Exception {
    store.kill(store.throughLink(), statement, time, cut, REVIVE);
  }

  private String run() {
    return store
        .cli("ben", "runs", "--json")
        .succeeded()
        .fields("state", "waiting", "inDoubt", "left")
        .getFirst();
  }
}
