package dev.nixie.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuditLogTest {
  @RegisterExtension final Store store = Store.withLog();

  /// Case 23.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "drop schema nixie cascade",
        "revoke execute on function nixie.append from nixie_operator",
        "alter table nixie.entry add constraint disk_full check (false)",
        "alter table nixie.item add constraint disk_full check (false)"
      })
  void withoutAWritableLogNothingChanges(String breakage) {
    String id = store.dead("a", "STORE.FAILURE");
    store.sql(breakage);

    for (String action : List.of("revive", "settle")) {
      assertThat(store.cli("ana", action, "--id", id, "--note", "n", "--yes").exited(1).err())
          .contains("audit log", "Nothing was");
    }

    assertThat(store.status(id)).isEqualTo("dead");
    assertThat(store.count("idempotency")).isZero();
    assertThat(store.cli("ana", "list", "--json").succeeded().fields("id")).containsExactly(id);
  }

  /// Case 24, seen from a workstation that has never seen the log.
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          update nixie.entry set db_user = 'ben' where seq = 2                  | Entry #2 was altered
          update nixie.entry set at = at + '1 microsecond' where seq = 4        | Entry #4 was altered
          update nixie.entry set body = replace(body, 'why', 'x') where seq = 1 | Entry #1 was altered
          update nixie.item set state = 'sent' where seq = 6                    | letters of entry #6
          delete from nixie.item where seq = 2                                  | letters of entry #2
          delete from nixie.entry where seq = 2                                 | Entry #2 is missing
          delete from nixie.entry where seq < 3                                 | Entries #1 to #2 are missing
          delete from nixie.entry where seq > 2                                 | it ends at #2, but had reached #8
          update nixie.copy set bytes = '{}'                                    | payload or plan of entry #8
          delete from nixie.copy                                                | payload or plan of entry #7
          update nixie.entry set run = 1 where seq = 4                          | Entry #4 was altered
          """)
  void tamperingIsDetectedAndLocated(String tampering, String fault) {
    writeFourRuns();
    store.cli("vic", "audit", "verify").succeeded();

    tamper(tampering);
    store.environment.put("NIXIE_HOME", store.home.resolve("elsewhere").toString());

    assertThat(store.cli("vic", "audit", "verify").exited(1).out()).contains(fault);
  }

  @Test
  void tailCutWithAForgedHeadBlocksWritesUntilItIsAcknowledged() {
    writeFourRuns();
    String id = store.dead("next", "STORE.FAILURE");
    tamper(
        """
        delete from nixie.entry where seq > 2; delete from nixie.item where seq > 2;
        update nixie.head set (seq, hash) = (select seq, hash from nixie.entry where seq = 2)
        """);

    assertThat(store.cli("ana", "audit", "verify").exited(1).out())
        .contains("ends at #2, but had reached #8");
    store.cli("ana", "revive", "--id", id, "--yes").exited(1);
    store.cli("ana", "audit", "acknowledge", "--note", "restored from backup").succeeded();

    store.cli("ana", "revive", "--id", id, "--yes").succeeded();
    assertThat(store.cli("ana", "audit", "list").out())
        .contains("acknowledge", "restored from backup (last seen here: #8");
  }

  @Test
  void logThatWasRebuiltToTheSameLengthIsNoticed() {
    String first = store.dead("a", "X");
    String second = store.dead("b", "X");
    store.cli("ana", "skip", "--id", first, "--note", "n", "--yes").succeeded();
    store.sql("drop schema nixie cascade");
    String mine = store.environment.put("NIXIE_HOME", store.home.resolve("elsewhere").toString());
    store.setUpLog().cli("ben", "skip", "--id", second, "--note", "n", "--yes").succeeded();

    store.environment.put("NIXIE_HOME", mine);

    assertThat(store.cli("ana", "audit", "verify").exited(1).out()).contains("was rebuilt");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "update nixie.entry set body = ''",
        "delete from nixie.item",
        "truncate nixie.copy",
        "update nixie.head set seq = 0",
        "insert into nixie.entry values (9, now(), 'ben', 'skip', 0, '', '', '')",
        "update nixie.run set epoch = 0",
        "set session authorization ben",
        "alter table nixie.entry disable trigger all",
        "create function nixie.field(int) returns int return 1"
      })
  void operatorCanNeitherAlterNorForgeAnEntry(String attempt) {
    Database ana = store.connect("ana");

    assertThatThrownBy(() -> ana.transaction(() -> ana.query(attempt, _ -> true)))
        .isInstanceOfSatisfying(SqlProblem.class, e -> assertThat(e.state()).isEqualTo("42501"));
  }

  @Test
  void entryCarriesTheLoginWhateverRoleIsSetAndWhateverItsBodyClaims() {
    Database ana = store.connect("ana");
    String append =
        """
        set local role nixie_operator;
        select nixie.append('skip', '{"user": "ben", ', 0, 0, null, '{}', '{}', '{}', '{}', '{}', '{}', '{}', '{}')
        """;

    ana.transaction(() -> ana.query(append, _ -> true));

    assertThat(store.cli("vic", "audit", "list", "--json").fields("user")).containsExactly("ana");
    store.cli("vic", "audit", "verify").succeeded();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "null", "[1]", "{\"key\": ", "{\"key\": null, \"new\": 1}", "{\"time\": {}}"})
  void malformedDetailLeavesTheLogReadable(String detail) {
    String id = store.dead("evt_1", "STORE.FAILURE");
    store.cli("ana", "skip", "--id", id, "--note", "n", "--yes").succeeded();
    store.sql(
        "select nixie.append('skip', '{}', 0, 0, source, array[letter], '{2}', '{skipped}', '{\"\"}', array[?], '{\"\"}', '{\"\"}', '{}') from nixie.item",
        detail);

    assertThat(store.cli("vic", "audit", "list", "--json").fields("id")).containsExactly(id, id);
    assertThat(store.cli("vic", "list", "--state", "skipped", "--json").fields("id"))
        .containsExactly(id);
  }

  @Test
  void viewerLooksButCannotAct() {
    String id = store.dead("a", "STORE.FAILURE");

    assertThat(store.cli("vic", "revive", "--id", id, "--yes").exited(1).err())
        .contains("grant nixie_operator to vic");
    assertThat(store.status(id)).isEqualTo("dead");
  }

  @Test
  void initCreatesTheLogOnceAndPrintChangesNothing() {
    store.sql("drop schema nixie cascade");

    assertThat(store.cli("postgres", "audit", "init", "--print").out())
        .contains(
            "create schema nixie",
            "create role nixie_viewer",
            "grant insert on public.idempotency");
    assertThat(store.count("pg_namespace where nspname = 'nixie'")).isZero();
    assertThat(store.cli("ana", "audit", "init").exited(1).err()).contains("--print");
    assertThat(store.cli("postgres", "audit", "init").succeeded().err()).contains("is set up");
    assertThat(store.cli("postgres", "audit", "init").succeeded().err()).contains("already");
    store.cli("ana", "audit", "verify").succeeded();
  }

  @Test
  void anyNoteIsKeptExactlyAndCanBeFound() {
    String note = "nul \0, quote \" ', back\\slash, é 😀";
    store.cli("ana", "skip", "--id", store.dead("a", "X"), "--note", note, "--yes").succeeded();
    store
        .cli("ben", "settle", "--id", store.dead("b", "X"), "--note", "other", "--yes")
        .succeeded();

    assertThat(listed("note", "--search", "\" ', BACK\\")).containsExactly(note);
    assertThat(listed("id", "--user", "ben")).containsExactly("ibx_b");
    assertThat(listed("id", "--action", "skip")).containsExactly("ibx_a");
    assertThat(listed("seq", "--id", "ibx_b", "--source", "inbox")).containsExactly("4");
    assertThat(listed("seq", "--until", "1h")).isEmpty();
    store.cli("vic", "audit", "verify").succeeded();
  }

  @Test
  void historyFollowsTheTableAndNotItsNameInAProfile() throws IOException {
    store.cli("ana", "skip", "--id", store.dead("a", "X"), "--note", "n", "--yes").succeeded();
    String renamed =
        Files.readString(store.profile("ben"))
            .replace("  inbox:", "  other:")
            .replace("127.0.0.1", "localhost");

    Ran ran =
        Ran.run(
            store.environment,
            null,
            List.of(
                "list",
                "--state",
                "skipped",
                "--json",
                "-p",
                store.file("o.yaml", renamed).toString()));

    assertThat(ran.fields("source", "id")).containsExactly("other ibx_a");
  }

  private List<String> listed(String field, String... filters) {
    String[] arguments =
        Stream.concat(Stream.of("audit", "list", "--json"), Stream.of(filters))
            .toArray(String[]::new);
    return store.cli("vic", arguments).succeeded().fields(field);
  }

  private void writeFourRuns() {
    for (String key : List.of("a", "b", "c")) {
      store.cli("ana", "skip", "--id", store.dead(key, "X"), "--note", "why", "--yes").succeeded();
    }
    store
        .cli("ana", "fix", "--id", store.dead("d", "X"), "--set", "/x=1", "--note", "why", "--yes")
        .succeeded();
  }

  /// As a superuser can, past the triggers.
  private void tamper(String sql) {
    store.sql("set local session_replication_role = replica;" + sql);
  }
}
