package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RevivingTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void revivedRowIsSentAndThenConfirmedByItsReceipt() {
    String id = store.dead("a", "PROVIDER.FAILURE");

    assertThat(revive("--id", id).succeeded().fields("source", "id", "outcome"))
        .containsExactly("inbox ibx_a done");
    assertThat(store.one("select (status, attempts, dead_letter_reason)::text from inbox"))
        .isEqualTo("(pending,0,)");
    assertThat(state(id)).isEqualTo("sent");
    store.service.sweep();

    assertThat(store.cli("vic", "list", "--state", "confirmed", "--json").fields("id"))
        .containsExactly(id);
    assertThat(state(id)).isEqualTo("confirmed");
    assertThat(
            store
                .cli("vic", "audit", "list", "--json")
                .fields("user", "action", "reason", "attempts", "amount"))
        .containsExactly(
            "ana revive PROVIDER.FAILURE 10 CREDIT:120.00",
            "ana confirmed PROVIDER.FAILURE 10 CREDIT:120.00");
  }

  @Test
  void appliedWithoutAReceiptIsNotCalledConfirmed() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    revive("--id", id).succeeded();

    store.sql("update inbox set status = 'applied'");

    assertThat(state(id)).isEqualTo("quiet");
  }

  @Test
  void rowThatDiesThreeMoreTimesIsPoisonedAndNeedsAStatement() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    var states = new ArrayList<String>();

    for (int i = 0; i < 3; i++) {
      revive("--id", id).succeeded();
      store.sql("update inbox set status = 'dead', dead_letter_reason = 'PROVIDER.FAILURE'");
      states.addAll(store.cli("ana", "list", "--json").fields("state", "diedAgain"));
    }

    assertThat(states).containsExactly("died-again 1", "died-again 2", "poisoned 3");
    assertThat(revive("--all").exited(3).fields("why").getFirst()).contains("poisoned");
    revive("--all", "--cause-fixed", "PROVIDER.FAILURE").succeeded();
  }

  @Test
  void permanentAndUnknownRowsGoOnlyWhenTheirCauseIsSaidToBeFixed() {
    store.dead("a", "CONFIG.INVALID");
    store.dead("b", "NEVER_SEEN");
    store.dead("c", "STORE.FAILURE");

    assertThat(revive("--all").exited(3).fields("id", "outcome"))
        .containsExactly("ibx_a refused", "ibx_b refused", "ibx_c done");
    assertThat(revive("--all", "--cause-fixed", "CONFIG.INVALID").exited(3).fields("id", "outcome"))
        .containsExactly("ibx_b refused", "ibx_a done");
    assertThat(store.status("ibx_b")).isEqualTo("dead");
    assertThat(store.cli("vic", "audit", "list").out()).contains("cause fixed: CONFIG.INVALID");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\"oops\"",
        "{\"kind\": \"topUp\", \"amount\": \"CREDIT:1.00\", \"source\": \"steam\"}",
        "{\"kind\": \"clawback\", \"userId\": \"u\", \"amount\": 5}"
      })
  void payloadThatBreaksTheRulesIsNeverRevived(String payload) {
    String id = store.dead("a", "PROVIDER.FAILURE", payload);

    revive("--id", id, "--cause-fixed", "PROVIDER.FAILURE").exited(3);

    assertThat(store.status(id)).isEqualTo("dead");
  }

  @Test
  void fixSendsTheEditAndLogsBothPayloads() {
    String id = store.dead("a", "OP.MALFORMED", Store.topUp("a", "USD:120.00"));

    fix(id, "--replace", "/amount", "USD", "CREDIT").succeeded();
    store.service.sweep();

    assertThat(store.one("select amount from postings")).isEqualTo("CREDIT:120.00");
    assertThat(store.cli("vic", "audit", "list", "--diff").out())
        .contains("-  \"amount\": \"USD:120.00\"", "+  \"amount\": \"CREDIT:120.00\"");
    store.cli("vic", "audit", "verify").succeeded();
  }

  /// Case 4.
  @Test
  void largeIntegersAndTrailingZerosKeepTheirDigits() {
    String id = store.dead("a", "X", "{\"id\":73314510714175488,\"p\":1.00,\"s\":\"a\"}");

    assertThat(store.cli("ana", "show", "--id", id).out())
        .contains("\"id\": 73314510714175488", "\"p\": 1.00");
    assertThat(store.cli("ana", "show", "--id", id, "--json").out())
        .contains("73314510714175488", "1.00");
    assertThat(store.cli("ana", "list", "--search", "73314510714175488", "--json").fields("id"))
        .containsExactly(id);
    fix(id, "--set", "/s=\"b\"").succeeded();

    assertThat(store.one("select operation from inbox"))
        .isEqualTo("{\"p\": 1.00, \"s\": \"b\", \"id\": 73314510714175488}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /kind="clawback"          | /kind is locked
          /idempotencyKey="whk:new" | /idempotencyKey is locked
          /actor/kind="user"        | /actor is locked
          /amount=120               | /amount must be an amount
          /amount="CREDIT:1.005"    | /amount must be an amount
          /userId=null              | needs a value for /userId
          /source=" "               | needs a value for /source
          /source="steam"           | changes nothing
          /no/such="x"              | no place for /no/such
          /note="\\u0000"            | The table rejected it
          """)
  void badFixIsRefusedAndNothingChanges(String assignment, String why) {
    String id = store.dead("a", "OP.MALFORMED");

    assertThat(fix(id, "--set", assignment).exited(3).fields("why").getFirst()).contains(why);

    assertThat(store.status(id)).isEqualTo("dead");
    assertThat(store.count("nixie.item")).isZero();
  }

  @Test
  void fixTakesAFileAsWindowsSavesIt() {
    String id = store.dead("a", "OP.MALFORMED");
    Path file =
        store.file("new.json", "\ufeff" + Store.topUp("a", "CREDIT:7.00").replace("\n", "\r\n"));

    fix(id, "--payload", file.toString()).succeeded();

    assertThat(store.one("select operation ->> 'amount' from inbox")).isEqualTo("CREDIT:7.00");
  }

  @Test
  void rowThatTheTableRejectsIsTheOnlyOneRefused() {
    Stream.of("a", "b", "c", "d", "e").forEach(key -> store.dead(key, "STORE.FAILURE"));
    store.sql("alter table inbox add constraint not_c check (key <> 'c' or status = 'dead')");

    assertThat(revive("--all").exited(3).fields("outcome"))
        .containsExactly("done", "done", "refused", "done", "done");
    assertThat(store.count("nixie.item")).isEqualTo(4);
  }

  @Test
  void largeSelectionGoesInBatchesOldestFirstUpToMax() {
    store.service.addDeadRows(1, 3_000, true);

    Ran ran = revive("--reason", "PROVIDER.FAILURE", "--max", "2100", "--all-at-once");

    assertThat(ran.fields("outcome").stream().filter("done"::equals)).hasSize(2_100);
    assertThat(store.count("inbox where status = 'pending'"))
        .isEqualTo(store.count("nixie.item"))
        .isEqualTo(2_100);
    assertThat(
            store.count(
                """
                inbox where dead_letter_reason = 'PROVIDER.FAILURE' and operation ?? 'source'
                  and received_at < (select max(received_at) from inbox where status = 'pending')
                """))
        .isZero();
    store.cli("vic", "audit", "verify").succeeded();
  }

  @Test
  void maxRateSendsOneSmallBatchAtATime() {
    Stream.of("a", "b", "c").forEach(key -> store.dead(key, "STORE.FAILURE"));

    revive("--all", "--max-rate", "2").succeeded();

    assertThat(store.one("select string_agg(seq::text, '' order by seq) from nixie.item"))
        .isEqualTo("234");
  }

  @Test
  void withoutATerminalOrAYesNothingChanges() {
    String id = store.dead("a", "STORE.FAILURE");

    assertThat(store.cli("ana", "revive", "--id", id).exited(3).err())
        .contains("Revive a · CREDIT 120.00", "--yes");
    store.typing("n\n", "ana", "revive", "--id", id).exited(3);
    assertThat(store.status(id)).isEqualTo("dead");

    store.typing("y\n", "ana", "revive", "--id", id).succeeded();
    assertThat(store.status(id)).isEqualTo("pending");
  }

  @Test
  void largePlanInProductionNeedsItsCountTyped() {
    store.work(10);
    IntStream.range(0, 11).forEach(i -> store.dead("k" + i, "STORE.FAILURE"));
    store.profileAlso("production: true");

    store.typing("y\n", "ana", "revive", "--all").exited(3);
    store.typing("11\n", "ana", "revive", "--all").succeeded();

    assertThat(store.count("inbox where status <> 'dead'")).isEqualTo(11);
  }

  @Test
  void everyIdInAFileGetsAnAnswer() {
    store.dead("a", "STORE.FAILURE");
    store.dead("b", "STORE.FAILURE");
    store.sql("update inbox set status = 'pending' where key = 'b'");
    Path ids = store.file("ids.txt", "\ufeffibx_a \r\n\r\nibx_b\r\nibx_a\r\nnope\r\n");

    assertThat(revive("--ids-from", ids.toString()).exited(3).fields("id", "outcome"))
        .containsExactlyInAnyOrder("ibx_a done", "ibx_b refused", "nope refused");
  }

  private Ran revive(String... more) {
    return act(List.of("revive"), more);
  }

  private Ran fix(String id, String... more) {
    return act(List.of("fix", "--id", id, "--note", "wrong currency"), more);
  }

  private Ran act(List<String> command, String... more) {
    return store.cli(
        "ana",
        Stream.of(command, List.of(more), List.of("--yes", "--json"))
            .flatMap(List::stream)
            .toArray(String[]::new));
  }

  private String state(String id) {
    return store.cli("ana", "list", "--id", id, "--json").succeeded().fields("state").getFirst();
  }

  @Test
  void editsAreMadeInTheOrderTyped() {
    String id = store.dead("a", "OP.MALFORMED");

    store
        .cli(
            "ana",
            "fix",
            "--id",
            id,
            "--remove",
            "/source",
            "--set",
            "/source=\"gag\"",
            "--replace",
            "/source",
            "a",
            "o",
            "--set",
            "/userId=\"usr_ben\"",
            "--note",
            "n",
            "--yes")
        .succeeded();

    assertThat(
            store.one(
                "select operation ->> 'source' || ' ' || (operation ->> 'userId') from inbox"))
        .isEqualTo("gog usr_ben");
  }

  @Test
  void misspeltFieldWithAnEmptyValueActsOnNothing() {
    store.manyDead(1, 3);

    assertThat(store.cli("ana", "revive", "--where", "sorce=", "--yes").exited(2).err())
        .contains("No letter has /sorce", "--all");
    assertThat(store.count("inbox where status = 'dead'")).isEqualTo(3);

    store.sql("update inbox set operation = operation || '{\"sorce\": 1}' where id = 'ibx_1'");
    assertThat(store.cli("ana", "revive", "--where", "sorce=", "--yes", "--json").fields("id"))
        .containsExactly("ibx_2", "ibx_3");
  }

  @Test
  void selectionThatPicksNothingSaysWhatCameClose() {
    store.manyDead(1, 2);
    store.dead("bad", "OP.MALFORMED");
    store.cli("ana", "revive", "--reason", "STORE.FAILURE", "--yes").succeeded();

    assertThat(store.cli("ana", "revive", "--reason", "STORE.FAILURE", "--yes").err())
        .contains("With --state all it picks 2 letters.");
    assertThat(store.cli("vic", "list", "--reason", "op.malformed").err())
        .contains("there is a reason OP.MALFORMED");
  }
}
