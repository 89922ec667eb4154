package dev.nixie.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Store;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FollowingTest {
  @RegisterExtension final Store store = Store.withLog();
  private Console console;

  /// The mapping makes asking about a row slow, so the rest after asking about all outlasts a test.
  @BeforeEach
  void sendMany() {
    store.manyDead(1, 1_000);
    store.cli("ana", "revive", "--all", "--all-at-once", "--yes").succeeded();
    store.source(
        """
        { connection: store, preset: inbox, proof: { \
          waiting: "t.status = 'pending' and pg_sleep(0.001) is not null", \
          applied: "t.status = 'applied'", evidence: "'seen'" } }
        """);
    console = store.console("ana");
    assertThat(count(State.SENT)).isEqualTo(1_000);
  }

  @Test
  void refreshAsksAboutTheNewestAndAPersonAboutAll() {
    store.sql("update inbox set status = 'applied'");

    assertThat(count(State.CONFIRMED)).isBetween(200, 400);
    console.follow();
    assertThat(store.count("nixie.item where state = 'confirmed'")).isEqualTo(1_000);
  }

  @Test
  void secondDeathsDoNotWaitForTheRest() {
    store.sql("update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE'");

    assertThat(count(State.DIED_AGAIN)).isEqualTo(1_000);
  }

  private int count(State state) {
    return console.readAll(Selection.UNHANDLED.inStates(Set.of(state))).count();
  }
}
