package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LookingTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void realRowsAreGroupedByClassWithExactAmounts() {
    store.addRealRows();

    Ran groups = store.cli("vic", "groups", "--json").succeeded();

    assertThat(groups.fields("source", "class", "reason", "count"))
        .containsExactly(
            "inbox permanent CONFIG.INVALID 1",
            "inbox permanent MONEY.INVALID_AMOUNT 1",
            "inbox permanent OP.MALFORMED 1",
            "inbox transient PROVIDER.FAILURE 2",
            "inbox unknown RISK_DENIED 1",
            "inbox unknown SAGA.INVALID_TRANSITION 1");
    assertThat(groups.json().get(2).at("/amounts/USD").asText()).isEqualTo("120.00");
    assertThat(groups.json().get(3).at("/amounts/CREDIT").asText()).isEqualTo("520.00");
  }

  @Test
  void realRowsListOldestFirstWithTheFatalAttemptCounted() {
    store.addRealRows();

    assertThat(
            store
                .cli("vic", "list", "--json")
                .succeeded()
                .fields("key", "attempts", "state", "time"))
        .hasSize(7)
        .startsWith("evt_usd 1 open 2027-01-02T17:03:45.301Z")
        .endsWith("evt_settle_early 10 open 2027-01-02T17:03:46.377Z");
  }

  @Test
  void everyRealRowOpensWithAdviceOfItsOwn() {
    store.addRealRows();

    for (String id : store.cli("vic", "list", "--json").fields("id")) {
      JsonNode shown = store.cli("vic", "show", "--id", id, "--json").succeeded().json().getFirst();
      assertThat(shown.at("/payload/idempotencyKey").asText())
          .isEqualTo("whk:" + shown.get("key").asText());
      assertThat(shown.get("advice").asText()).isNotBlank().doesNotContain("does not know");
    }
  }

  @Test
  void profilesClassesWinOverThePresets() {
    store.dead("a", "CONFIG.INVALID");
    store.dead("b", "MALFORMED_OPERATION");
    store.dead("c", "STORE.CORRUPT");
    store.dead("d", "STORE.FAILURE");
    store.profileAlso("classes: { transient: [CONFIG.*], permanent: STORE.CORRUPT }");

    assertThat(store.cli("vic", "list", "--json").fields("key", "class"))
        .containsExactly("a transient", "b permanent", "c permanent", "d transient");
  }

  @Test
  void sumsStayExactAndApartByCurrency() {
    for (int i = 0; i < 12; i++) {
      store.dead("big" + i, "X", Store.topUp("big" + i, "CREDIT:9999999999999999.99"));
    }
    store.dead("huge", "X", Store.topUp("huge", "CREDIT:100000000000000000000000.1"));
    store.dead("whole", "X", Store.topUp("whole", "USD:3"));
    store.dead("cents", "X", Store.topUp("cents", "USD:0.10"));

    assertThat(store.cli("vic", "groups").out())
        .contains("CREDIT 100,000,119,999,999,999,999,999.98 + USD 3.10");
  }

  @Test
  void filtersNarrowTheList() {
    store.addRealRows();

    assertThat(keys("--reason", "RISK_DENIED")).containsExactly("evt_velocity");
    assertThat(keys("--class", "Transient")).containsExactly("evt_lock", "evt_dispute");
    assertThat(keys("--search", "FRAUDULENT")).containsExactly("evt_dispute");
    assertThat(keys("--search", "cbc84be3")).containsExactly("evt_lock");
    assertThat(keys("--search", "%' or true --")).isEmpty();
    assertThat(keys("--since", "2027-01-02 17:03:46")).containsExactly("evt_settle_early");
    assertThat(keys("--until", "2027-01-02T18:03:45.319+01:00")).containsExactly("evt_usd");
    assertThat(keys("--state", "settled")).isEmpty();
    assertThat(
            store
                .cli("vic", "groups", "--class", "transient", "--by", "kind", "--json")
                .fields("kind", "count"))
        .containsExactly("clawback 1", "topUp 1");
  }

  @Test
  void manyPagesOfRowsAreEachReadOnceAndSearchedInFull() {
    store.service.addDeadRows(1, 30_000, true);
    store.sql("update inbox set status = 'applied', dead_letter_reason = null where key like '%7'");
    store.dead("last", "X", "{\"deep\": [\"a Needle\"], \"pad\": \"" + "x".repeat(50_000) + "\"}");

    assertThat(keys()).hasSize(27_001).doesNotHaveDuplicates();
    assertThat(keys("--search", "a needle")).containsExactly("last");
  }

  @Test
  void nullReasonsAndOddPayloadsStillListAndOpen() {
    String huge = "{\"blob\": \"" + "x".repeat(8_000_000) + "\"}";
    String deep = "[".repeat(2_000) + "]".repeat(2_000);
    List<String> payloads = List.of("\"oops\"", "null", "[1, 2]", "42", huge, deep);
    for (int i = 0; i < payloads.size(); i++) {
      store.dead("odd" + i, i % 2 == 0 ? null : " ", payloads.get(i));
    }

    assertThat(store.cli("vic", "groups", "--json").fields("reason", "class", "count"))
        .containsExactly("(no reason recorded) unknown 6");
    for (int i = 0; i < payloads.size(); i++) {
      store.cli("vic", "show", "--id", "ibx_odd" + i).succeeded();
      assertThat(store.cli("vic", "show", "--id", "ibx_odd" + i, "--raw").out())
          .isEqualTo(payloads.get(i));
    }
  }

  @Test
  void textFromALetterCannotSteerTheTerminal() {
    String id = store.dead("k\u001b[2J\n", "R\u009b31m\u202e", "{\"s\": \"\u009b\"}");

    for (String[] command :
        new String[][] {{"list"}, {"groups"}, {"show", "--id", id}, {"list", "--json"}}) {
      assertThat(store.cli("vic", command).succeeded().out())
          .doesNotContain("\u001b", "\u009b", "\u202e");
    }
    assertThat(store.cli("vic", "list", "--json").fields("reason"))
        .containsExactly("R\u009b31m\u202e");
  }

  @Test
  void namedIdsAreReadWithoutAScan() {
    String id = store.dead("a", "X");
    store.dead("b", "X");
    // A scan would divide by zero on the other row.
    store.source(
        "{ connection: store, preset: inbox, read: { attempts: \"1 / (ascii(t.key) - 98)\" } }");

    store.cli("ana", "list").exited(1);
    assertThat(store.cli("ana", "list", "--id", id, "--json").succeeded().fields("key"))
        .containsExactly("a");
    store.cli("ana", "skip", "--id", id, "--note", "n", "--yes").succeeded();
  }

  private List<String> keys(String... filters) {
    var arguments = new ArrayList<>(List.of("list", "--json"));
    arguments.addAll(List.of(filters));
    return store.cli("vic", arguments.toArray(String[]::new)).succeeded().fields("key");
  }
}
