package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import dev.nixie.letter.Facts;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClosingTest {
  @RegisterExtension final Store store = Store.withLog();

  @ParameterizedTest
  @CsvSource({"skip, skipped", "settle, settled"})
  void closedRowIsOutOfTheReviversReach(String action, String state) {
    String id = store.dead("a", "PROVIDER.FAILURE");

    assertThat(act("ana", action, id).succeeded().fields("why").getFirst()).startsWith("Enforced");
    store.reviveDead(10);
    store.service.sweep();

    assertThat(store.count("postings")).isZero();
    assertThat(store.one("select created_at from idempotency where key = 'whk:a'"))
        .isEqualTo("infinity");
    assertThat(store.cli("vic", "list", "--json").json()).isEmpty();
    assertThat(store.cli("vic", "list", "--state", state, "--json").fields("id", "reason"))
        .containsExactly("ibx_a PROVIDER.FAILURE");
  }

  @Test
  void fenceStopsAWorkerThatHoldsAStaleClaim() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    store.reviveDead(1);
    List<PaymentsService.Claim> stale = store.service.claim();
    store.sql("update inbox set status = 'dead', dead_letter_reason = 'PROVIDER.FAILURE'");

    act("ana", "settle", id).succeeded();
    store.service.apply(stale);

    assertThat(store.count("postings")).isZero();
  }

  @Test
  void rowWhoseMoneyHasPostedCanOnlyBeRevived() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    store.sql("insert into idempotency values ('whk:a', '{\"id\": \"txn_1\"}')");

    for (Ran refused :
        List.of(
            act("ana", "skip", id),
            act("ana", "settle", id),
            act("ana", "fix", id, "--set", "/x=1"))) {
      assertThat(refused.exited(3).fields("why").getFirst()).startsWith("Already posted");
    }
    act("ana", "revive", id).succeeded();
  }

  @Test
  void keyWithANullReceiptCannotBeFencedSoTheCloseIsRefused() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    store.sql("insert into idempotency values ('whk:a', null)");

    assertThat(act("ana", "settle", id).exited(3).fields("why").getFirst())
        .contains("key is taken");
    assertThat(store.status(id)).isEqualTo("dead");
  }

  @Test
  void updateThatATriggerDropsLeavesNoFenceAndNoEntry() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    store.sql(
        """
        create function drop_it() returns trigger language plpgsql as $$ begin return null; end $$;
        create trigger drop_it before update on inbox for each row execute function drop_it()
        """);

    act("ana", "settle", id).exited(3);

    assertThat(store.count("idempotency") + store.count("nixie.item")).isZero();
  }

  @Test
  void referenceIsAddedLaterAndReplacedOnlyOnPurpose() {
    String id = store.dead("a", "PROVIDER.FAILURE");
    act("ana", "settle", id).succeeded();

    assertThat(act("ben", "settle", id).exited(3).fields("why").getFirst())
        .contains("Settled by ana");
    act("ben", "settle", id, "--ref", "PSP-1").succeeded();
    assertThat(act("ana", "settle", id, "--ref", "PSP-2").exited(3).fields("why").getFirst())
        .contains("by ben", "PSP-1");
    act("ana", "settle", id, "--ref", "PSP-3", "--state", "settled").succeeded();

    assertThat(store.cli("vic", "audit", "list", "--json").fields("user", "action", "ref"))
        .containsExactly("ana settle ", "ben reference PSP-1", "ana reference PSP-3");
  }

  @Test
  void reopenedRowIsAsItWasAndPostsOnce() {
    String id = store.dead("a", null);
    act("ana", "settle", id).succeeded();

    assertThat(act("ben", "reopen", id).succeeded().err()).contains("pays it twice");

    assertThat(store.one("select (status, attempts, dead_letter_reason)::text from inbox"))
        .isEqualTo("(dead,9,)");
    assertThat(store.count("idempotency")).isZero();
    act("ben", "revive", id, "--cause-fixed", Facts.NO_REASON).succeeded();
    store.service.sweep();
    assertThat(store.count("postings")).isOne();
  }

  @Test
  void reopenNeverRemovesARealReceiptAndAReviveCannotBeTakenBack() {
    String closed = store.dead("a", "STORE.FAILURE");
    String revived = store.dead("b", "STORE.FAILURE");
    act("ana", "skip", closed).succeeded();
    act("ana", "revive", revived).succeeded();
    store.sql("update idempotency set transaction = '{\"id\": \"txn_1\"}'");

    act("ana", "reopen", closed).exited(3);
    act("ana", "reopen", revived).exited(3);

    assertThat(store.count("idempotency")).isOne();
  }

  @Test
  void closedRowThatSomeoneSetsDeadAgainShowsAsBreached() {
    String id = store.dead("a", "STORE.FAILURE");
    act("ana", "settle", id).succeeded();

    store.sql("update inbox set status = 'dead'");

    assertThat(store.cli("vic", "list", "--json").fields("state")).containsExactly("breached");
    act("ana", "revive", id).exited(3);
    act("ana", "reopen", id).succeeded();
  }

  @Test
  void planWarnsThatAPayoutWillBeRefunded() {
    store.addRealRows();

    assertThat(store.cli("ana", "skip", "--reason", "SAGA.INVALID_TRANSITION", "--note", "n").err())
        .contains("refund the seller");
  }

  @Test
  void missingGrantOnTheFenceRefusesTheCloseAndDoesNotDropTheFence() {
    String id = store.dead("a", "STORE.FAILURE");
    store.sql("revoke insert on idempotency from nixie_operator");

    assertThat(act("ana", "settle", id).exited(1).err()).contains("lacks a grant", "idempotency");
    assertThat(store.status(id)).isEqualTo("dead");
  }

  @Test
  void inboxInAnotherSchemaIsFencedInThatSchema() {
    String id = store.dead("a", "STORE.FAILURE");
    store.sql(
        """
        create schema economy; alter table inbox set schema economy;
        create table economy.idempotency (like public.idempotency including all)
        """);
    store.source("{ connection: store, preset: inbox, table: economy.inbox }").setUpLog();

    act("ana", "settle", id).succeeded();

    assertThat(store.count("economy.idempotency")).isOne();
    assertThat(store.count("public.idempotency")).isZero();
  }

  @Test
  void plainerInboxIsClosedAndConfirmedWithoutReceipts() {
    store.sql(
        """
        drop table inbox, idempotency;
        create table inbox (id bigserial primary key, key text, payload jsonb, status text,
          attempts int, dead_letter_reason text, received_at timestamptz default now());
        insert into inbox (payload, status, dead_letter_reason) values
          ('{"kind": "email", "amount": "lots"}', 'dead', 'STORE.FAILURE'), ('{}', 'dead', 'X')
        """);
    store.source("{ connection: store, preset: inbox, payload: { column: payload } }").setUpLog();

    act("ana", "fix", "1", "--set", "/to=\"x\"").succeeded();
    assertThat(act("ana", "skip", "2").succeeded().fields("why").getFirst()).contains("no fence");
    store.sql("update inbox set status = 'applied' where status = 'pending'");

    assertThat(store.cli("ana", "list", "--state", "all", "--json").fields("id", "state"))
        .containsExactlyInAnyOrder("1 confirmed", "2 skipped");
  }

  @Test
  void closeThatIsOnlyRecordedSaysSoAndStillHoldsInNixie() {
    String id = store.dead("a", "STORE.FAILURE");
    store.source("{ connection: store, preset: inbox, close: record-only }");

    assertThat(act("ana", "skip", id).succeeded().fields("why")).containsExactly("Recorded only.");

    assertThat(store.status(id)).isEqualTo("dead");
    assertThat(store.cli("ben", "list", "--json").json()).isEmpty();
    act("ben", "revive", id).exited(3);
  }

  private Ran act(String user, String action, String id, String... more) {
    var arguments =
        new ArrayList<>(List.of(action, "--id", id, "--note", "as agreed", "--yes", "--json"));
    arguments.addAll(List.of(more));
    return store.cli(user, arguments.toArray(String[]::new));
  }
}
