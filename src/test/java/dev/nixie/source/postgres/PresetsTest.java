package dev.nixie.source.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PresetsTest {
  private static final String UNDO = "00000000-0000-0000-0000-00000000000";

  @RegisterExtension final Store store = new Store();

  @BeforeEach
  void tables() throws IOException {
    store.sql(IOUtils.resourceToString("/preset-tables.sql", UTF_8));
  }

  @Test
  void outboxIsResetAndItsCloseIsRecordedOnly() {
    use("outbox");
    assertThat(ana("list").fields("key", "kind", "attempts", "class"))
        .containsExactly("evt_1 credited 10 transient");
    assertThat(ana("skip", "--id", "1", "--note", "n", "--yes").out()).contains("Recorded only");
    ana("reopen", "--id", "1", "--note", "n", "--yes");

    ana("revive", "--all", "--yes");

    assertThat(
            store.one(
                "select concat_ws(' ', status, attempts, dead_letter_reason) from outbox where id = '1'"))
        .isEqualTo("pending 0");
    store.sql("update outbox set status = 'relayed'");
    assertThat(states()).containsExactly("confirmed");
  }

  @Test
  void undologRetriesAndSkipsButNeverFixesOrRecovers() {
    use("undolog");
    assertThat(ana("groups").fields("class", "reason"))
        .containsExactly(
            "permanent endpoint returned 404", "transient endpoint returned 503: try # of #");
    assertThat(store.cli("ana", "show", "--id", UNDO + 1).out())
        .contains("Session", "5e551011", "Effect", "refund_card v2", "Retries");
    assertThat(
            store
                .cli("ana", "fix", "--id", UNDO + 1, "--set", "/a=1", "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("offers no way to fix");

    ana("revive", "--id", UNDO + 1, "--yes");
    ana("skip", "--id", UNDO + 2, "--note", "n", "--yes");

    store.cli("ana", "skip", "--id", UNDO + 1, "--note", "n", "--yes").exited(3);
    assertThat(
            store.one(
                "select string_agg(state || retry_count, ' ' order by dead_letter_id) from undolog_dead_letters"))
        .isEqualTo("retrying1 skipped0");
    assertThat(states()).containsExactlyInAnyOrder("sent", "skipped");
  }

  @Test
  void obanRetriesOnlyADiscardedJob() {
    use("oban");
    assertThat(ana("list").fields("reason", "time"))
        .containsExactly("** (Oban.TimeoutError) after # 2027-01-01T03:00:00Z");
    ana("settle", "--id", "1", "--note", "n", "--yes");
    assertThat(store.count("oban_jobs where state = 'cancelled' and cancelled_at is not null"))
        .isOne();
    ana("reopen", "--id", "1", "--note", "n", "--yes");

    assertThat(
            store
                .cli("ana", "revive", "--id", "1", "--id", "2", "--yes", "--json")
                .exited(3)
                .fields("id", "outcome"))
        .containsExactlyInAnyOrder("1 done", "2 refused");

    assertThat(
            store.count(
                "oban_jobs where state = 'available' and max_attempts = 21 and discarded_at is null and abs(extract(epoch from scheduled_at - timezone('UTC', now()))) < 60"))
        .isOne();
  }

  @Test
  void riverRefusesOnlyTheJobWhoseUniqueKeyIsTaken() {
    use("river");
    assertThat(ana("groups").fields("reason", "class", "count"))
        .containsExactly("dial #: i/o timeout transient 2");

    assertThat(
            store
                .cli("ana", "revive", "--all", "--yes", "--json")
                .exited(3)
                .fields("id", "outcome"))
        .containsExactly("1 done", "3 refused");

    assertThat(
            store.count(
                "river_job where state = 'available' and max_attempts = 26 and scheduled_at > '2021-01-01'"))
        .isOne();
  }

  @Test
  void realPgBossRunsWhatIsRevivedOrFixedAndNotWhatIsSkipped() throws Exception {
    Path folder =
        store.file("pg-boss.mjs", IOUtils.resourceToString("/pg-boss.mjs", UTF_8)).getParent();
    store.file("package.json", "{\"engines\": {\"node\": \">=26\"}}");
    Programs.run(
        folder,
        "npm",
        "install",
        "--engine-strict",
        "--ignore-scripts",
        "--no-audit",
        "--prefer-offline",
        "pg-boss@12.45.0");
    Programs.run(folder, "node", "pg-boss.mjs", store.url("postgres"), "fail");
    use("pg-boss");
    UnaryOperator<String> id =
        to -> store.one("select 'mail%2Feu/' || id from pgboss.job where data ->> 'to' = ?", to);
    assertThat(ana("groups").fields("reason", "class", "count"))
        .containsExactly("connect ETIMEDOUT # transient 3");
    store.sql(
        "update pgboss.job set start_after = start_after - interval '20 days', keep_until = keep_until - interval '20 days'");

    ana("revive", "--id", id.apply("ann"), "--yes");
    ana("fix", "--id", id.apply("bo"), "--set", "/to=\"bob\"", "--note", "n", "--yes");
    ana("skip", "--id", id.apply("cy"), "--note", "n", "--yes");

    assertThat(store.count("pgboss.job where state = 'retry' and keep_until > now()")).isEqualTo(2);
    assertThat(Programs.run(folder, "node", "pg-boss.mjs", store.url("postgres"), "work").lines())
        .containsExactlyInAnyOrder("ann", "bob");
    assertThat(states()).containsExactlyInAnyOrder("confirmed", "confirmed", "skipped");
    assertThat(
            Ran.run(store.environment, null, List.of("connect", store.url("postgres"), "--json"))
                .fields("name", "what"))
        .containsExactlyInAnyOrder(
            "pgboss.job pg-boss",
            "public.inbox inbox",
            "public.outbox outbox",
            "public.oban_jobs oban",
            "public.river_job river",
            "public.undolog_dead_letters undolog");
  }

  @Test
  void bytesKeepEveryByteAndTextIsSummedAndNeverCut() {
    store.sql(
        """
        create table raw (id int primary key, dead bool, body bytea, words varchar(12));
        insert into raw values (1, true, '\\xff00fe', '{"sum":1.5}'), (2, true, '{"sum":2}', '{"sum":2}')
        """);
    String mapping =
        "{ connection: store, table: raw, id: id, dead: t.dead, class: transient, revive: { set: { dead: 'false' } }, close: record-only, payload: { column: %s, amount: { at: /sum } } }";
    store.source(mapping.formatted("words")).setUpLog();
    assertThat(store.cli("ana", "groups").out()).contains("3.50");
    assertThat(
            store
                .cli("ana", "fix", "--id", "2", "--set", "/sum=123456789", "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("too long");

    store.source(mapping.formatted("body")).setUpLog();
    assertThat(store.cli("ana", "show", "--id", "1").out()).contains("ff 00 fe");
    ana("revive", "--id", "1", "--yes");
    ana("fix", "--id", "2", "--set", "/sum=\"é\"", "--note", "n", "--yes");

    assertThat(
            store.one(
                "select string_agg(encode(body, 'escape'), ' ' order by id) from raw where not dead"))
        .isEqualTo("\\377\\000\\376 {\"sum\":\"\\303\\251\"}");
  }

  private void use(String preset) {
    store.source("{ connection: store, preset: " + preset + " }").setUpLog();
  }

  private Ran ana(String... arguments) {
    return store
        .cli("ana", Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
        .succeeded();
  }

  private List<String> states() {
    return ana("list", "--state", "all").fields("state");
  }
}
