package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DoctorTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void operatorWithAllGrantsHasNoWarning() {
    assertThat(store.cli("ana", "doctor", "--json").succeeded().fields("level"))
        .containsOnly("fine");
    assertThat(store.cli("ana", "doctor").out())
        .contains("PostgreSQL 19", "Closes are enforced", "ana may write");
  }

  @Test
  void sqlThatItGivesMendsTheMissingGrants() {
    store.sql("create role newcomer login");
    Ran before = store.cli("newcomer", "doctor", "--json").exited(1);

    store.sql(String.join("", before.fields("sql")));

    store.cli("newcomer", "skip", "--id", store.dead("a", "X"), "--note", "n", "--yes").succeeded();
    assertThat(before.out()).contains("grant select on public.inbox to", "nixie_operator");
  }

  @Test
  void namesRiskyLoginsReadOnlyServersAndUnenforcedCloses() {
    store.source("{ connection: store, preset: inbox, close: record-only }");

    store.sql(
        "select nixie.append('stop', body, 0, 0, null, null, null, null, null, null, null, null, null) from unnest(array['{\"osUser\": \"kim\"}', '{\"osUser\": \"lee\"}']) body");
    store.sql(
        "alter role ana in database " + store.name + " set default_transaction_read_only = on");

    assertThat(store.cli("postgres", "doctor").succeeded().out())
        .contains("is a superuser", "owns the log", "kim and lee", "recorded only");
    assertThat(store.cli("ana", "doctor").out()).contains("read-only for this login");
  }

  /// Case 14, at a tenth of its size.
  @Test
  void largeTableWithNoIndexIsReadInShortStepsAndItsIndexIsSuggested() throws SQLException {
    store.sql(
        """
        insert into inbox (id, key, operation, status, received_at)
        select n, n, jsonb_build_object('pad', repeat('x', 120)), case when n % 100 = 0 then 'dead' else 'applied' end, n from generate_series(1, 250000) n
        """);
    var statements = new AtomicInteger();
    store.throughLink().count("t.ctid >=", statements);

    assertThat(store.cli("ana", "groups", "--json").fields("count")).containsExactly("2500");
    String index =
        store.cli("ana", "doctor", "--json").json().stream()
            .filter(line -> line.get("level").asText().equals("warning"))
            .findFirst()
            .orElseThrow()
            .get("sql")
            .asText();

    assertThat(statements).hasValueGreaterThan(4);
    assertThat(index).startsWith("CREATE INDEX CONCURRENTLY");
    Connection dba = store.session();
    dba.setAutoCommit(true);
    dba.createStatement().execute(index);
    assertThat(store.cli("ana", "doctor").out()).contains("without reading live ones");
  }
}
