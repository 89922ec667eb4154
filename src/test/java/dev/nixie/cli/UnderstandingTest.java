package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnderstandingTest {
  @RegisterExtension final Store store = Store.withLog();

  @BeforeEach
  void anIncident() {
    store.manyDead(1, 20);
    IntStream.range(1, 7)
        .forEach(i ->
            store.dead(
                "usd" + i,
                "OP.MALFORMED",
                Store.topUp("usd" + i, "USD:" + i + "0.00")
                    .replace(
                        "\"source\": \"steam\"",
                        i < 5 ? "\"source\": \"gog\", \"tenantId\": \"acme\"" : "\"x\": 1")));
  }

  @Test
  void explainPutsWhatSetsAGroupApartFirst() {
    List<String> traits =
        store
            .cli("vic", "explain", "--reason", "OP.MALFORMED", "--json")
            .succeeded()
            .fields("field", "says", "share", "others");

    assertThat(traits.getFirst()).isEqualTo("/amount looks like \"USD:#.#\" 1.0 0.0");
    assertThat(traits)
        .contains("/kind is \"topUp\" 1.0 1.0")
        .anyMatch(line -> line.startsWith("/source is \"gog\" 0.66"));
  }

  @ParameterizedTest
  @CsvSource({"/source, gog", "source, gog", "tenant, acme", "TENANT, acme"})
  void groupsSplitByAPayloadField(String field, String value) {
    assertThat(
            store
                .cli("vic", "groups", "--class", "permanent", "--by", field, "--json")
                .succeeded()
                .fields("value", "count"))
        .containsExactly(value + " 4", " 2");
    assertThat(
            store.cli("vic", "list", "--where", field + "=" + value, "--json").succeeded().json())
        .hasSize(4);
  }

  @Test
  void misspeltFieldIsSaidToBeNowhere() {
    assertThat(store.cli("vic", "groups", "--by", "recipent").err())
        .contains("No letter has a value for /recipent");
  }

  @Test
  void reclassifiedReasonHoldsForTheWholeTeamAndIsLogged() {
    store
        .cli(
            "ana",
            "classify",
            "--reason",
            "STORE.FAILURE",
            "--as",
            "permanent",
            "--note",
            "disk is gone")
        .exited(3);
    store
        .cli(
            "vic",
            "classify",
            "--reason",
            "STORE.FAILURE",
            "--as",
            "permanent",
            "--note",
            "n",
            "--yes")
        .exited(1);
    store
        .cli(
            "ana",
            "classify",
            "--reason",
            "STORE.FALURE",
            "--as",
            "permanent",
            "--note",
            "n",
            "--yes")
        .exited(1);
    store
        .cli(
            "ana",
            "classify",
            "--reason",
            "STORE.FAILURE",
            "--as",
            "permanent",
            "--note",
            "disk is gone",
            "--yes")
        .succeeded();

    assertThat(store.cli("vic", "groups", "--json").fields("class")).containsOnly("permanent");
    assertThat(store.cli("ben", "revive", "--id", "ibx_1", "--yes").exited(3).out())
        .contains("is permanent");
    assertThat(store.cli("ben", "show", "--id", "ibx_1").out())
        .contains("ana classed this as permanent", "disk is gone");
    assertThat(store.cli("vic", "audit", "list", "--source", "inbox").out())
        .contains("classify", "STORE.FAILURE is permanent · disk is gone");
  }

  @Test
  void fixOfManyIsPreviewedAndValidatedOnEachLetter() {
    Ran ran =
        store
            .cli(
                "ana",
                "fix",
                "--reason",
                "OP.MALFORMED",
                "--replace",
                "/amount",
                "USD",
                "CREDIT",
                "--note",
                "n",
                "--yes",
                "--json")
            .exited(3);

    assertThat(ran.err())
        .contains(
            "usd1",
            "+  \"amount\": \"CREDIT:10.00\"",
            "+  \"amount\": \"CREDIT:30.00\"",
            "CREDIT 100.00",
            "2 × A topUp needs a value for /source");
    store.service.sweep();
    assertThat(store.one("select string_agg(amount, ' ' order by amount) from postings"))
        .isEqualTo("CREDIT:10.00 CREDIT:20.00 CREDIT:30.00 CREDIT:40.00");
  }

  @Test
  void fieldIsRemovedUnlessItIsLockedOrNeeded() {
    store.sql(
        "update inbox set operation = operation || '{\"junk\": [1]}' where id in ('ibx_1', 'ibx_2')");

    assertThat(
            store
                .cli("ana", "fix", "--id", "ibx_3", "--remove", "/kind", "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("/kind is locked");
    assertThat(
            store
                .cli("ana", "fix", "--id", "ibx_3", "--remove", "/userId", "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("needs a value");
    store
        .cli("ana", "fix", "--class", "transient", "--remove", "/junk", "--note", "n", "--yes")
        .exited(3);

    assertThat(store.count("inbox where status = 'pending' and operation -> 'junk' is null"))
        .isEqualTo(2);
  }
}
