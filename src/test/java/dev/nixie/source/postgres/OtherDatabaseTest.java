package dev.nixie.source.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Store;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// The table is in one database, and the log in another.
class OtherDatabaseTest {
  @RegisterExtension final Store service = Store.withLog();
  @RegisterExtension final Store ops = Store.withLog();
  private Link link;

  @BeforeEach
  void connect() {
    link = service.throughLink();
    ops.connectionAlso("far: { postgres: \"" + service.url("ana") + "\" }")
        .source("{ connection: far, preset: inbox }");
  }

  @Test
  void actionsChangeTheTableAndAreLoggedInTheOther() {
    ops.cli("ana", "revive", "--id", service.dead("a", "STORE.FAILURE"), "--yes").succeeded();
    ops.cli("ana", "settle", "--id", service.dead("b", "STORE.FAILURE"), "--note", "n", "--yes")
        .succeeded();
    service.reviveDead(10);
    service.service.sweep();

    assertThat(ops.cli("ana", "list", "--state", "all", "--json").fields("key", "state"))
        .containsExactly("a confirmed", "b settled");
    assertThat(service.count("postings")).isOne();
    assertThat(service.count("nixie.entry")).isZero();
  }

  @Test
  void tableIsUntouchedWhereTheEntryFails() {
    String id = service.dead("a", "STORE.FAILURE");
    ops.sql("alter table nixie.item add check (false)");

    ops.cli("ana", "settle", "--id", id, "--note", "n", "--yes").exited(1);

    assertThat(service.status(id)).isEqualTo("dead");
    assertThat(service.count("idempotency")).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "BEFORE_THE_SERVER_HEARS, open 0, revive not-sent",
    "BEFORE_THE_CLIENT_HEARS, sent 0, revive"
  })
  void commitThatIsLostAfterItsEntryIsReconciled(Link.Cut cut, String state, String logged) {
    String id = service.dead("a", "STORE.FAILURE");
    Console ana = ops.console("ana");
    Plan plan = ana.plan(Request.of(Action.REVIVE), Selection.UNHANDLED);
    link.cutAt("COMMIT", cut);

    assertThat(ana.run(plan, _ -> {}).execute().inDoubt()).isOne();

    await()
        .untilAsserted(() -> {
          ops.cli("ana", "runs");
          assertThat(ops.cli("ana", "list", "--id", id, "--json").fields("state", "diedAgain"))
              .containsExactly(state);
        });
    assertThat(String.join(" ", ops.cli("ana", "audit", "list", "--json").fields("action")))
        .isEqualTo(logged);
  }
}
