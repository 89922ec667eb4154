package dev.nixie.review;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nixie.db.Database;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReviewTest {
  private static final String CARD = "4242424242424242";

  @RegisterExtension final Bus bus = new Bus();
  final Store store = bus.store;

  @Test
  void reviewOfAnIncidentNeedsOnlyTheLogAndAViewer() throws IOException {
    inbox().manyDead(1, 6);
    store.breakService("n = 2");
    store.dead("usd", "OP.MALFORMED", Store.topUp("usd", "USD:5.00"));
    ana("skip", "--id", store.dead("early", "X"), "--note", "before the incident", "--yes");
    ana("incident", "open", "Top-ups <b>missing</b>", "--ticket", "INC-7");
    store.cli("ben", "incident", "open", "Another").exited(1);
    store.cli("ben", "incident", "note", "rolling | back").succeeded();
    ana("revive", "--class", "transient", "--max", "4", "--yes");
    ana(
        "fix",
        "--id",
        "ibx_usd",
        "--replace",
        "/amount",
        "USD",
        "CREDIT",
        "--note",
        "<script>alert(1)</script>",
        "--yes");
    ana("settle", "--id", "ibx_5", "--note", "by hand", "--yes");
    store.service.sweep();
    ana("incident", "close");
    assertThat(ana("review").out()).contains("awaits its reference");
    ana("settle", "--id", "ibx_5", "--ref", "PSP-1", "--note", "n", "--yes");
    store.sql("drop table inbox");

    String markdown = store.cli("vic", "review", "--incident", "inc-7").succeeded().out();
    Path page = store.home.resolve("review.html");
    store.cli("vic", "review", "--out", page.toString()).succeeded();

    assertThat(markdown)
        .contains(
            "**Recovered:** 4 letters · CREDIT 8.00",
            "**Settled:** 1 letter · CREDIT 1.00",
            "**Skipped:** 0 letters",
            "**Still open:** 2 letters · CREDIT 2.00",
            "**Time to recovery:** not yet",
            "| STORE.FAILURE | inbox | transient | 6 |",
            "| STORE.FAILURE | 4 | 1 | 25% |",
            "rolling \\| back",
            "CREDIT:5.00",
            "UTC",
            store.one("select encode(hash, 'hex') from nixie.head"))
        .doesNotContain("before the incident", "awaits its reference", "<script>");
    assertThat(Files.readString(page))
        .contains("&lt;script&gt;", "Top-ups &lt;b&gt;", "<polyline")
        .doesNotContain("<script", "http:", "https:");
  }

  @Test
  void financeGetsLaterReferencesReopeningsAndTotalsWithInertText() {
    inbox().manyDead(1, 2);
    ana("settle", "--id", "ibx_1", "--note", "first", "--yes");
    ana("reopen", "--id", "ibx_1", "--note", "n", "--yes");
    ana("settle", "--all", "--note", "=cmd()", "--yes");
    ana("settle", "--id", "ibx_2", "--ref", "PSP-1", "--note", "n", "--yes");

    List<String> lines =
        store
            .cli("vic", "audit", "export", "--csv", "--action", "settle", "--since", "1h")
            .succeeded()
            .out()
            .lines()
            .map(line -> line.substring(line.indexOf(',') + 1))
            .toList();

    assertThat(lines.subList(1, lines.size()))
        .containsExactly(
            "settle,inbox,k1,usr_ana,topUp,1.00,CREDIT,,ana,1,reopened,first",
            "settle,inbox,k1,usr_ana,topUp,1.00,CREDIT,,ana,1,settled,'=cmd()",
            "settle,inbox,k2,usr_ana,topUp,1.00,CREDIT,PSP-1,ana,0,settled,'=cmd()",
            "settle,,,,,2.00,CREDIT,,,,,");
  }

  @Test
  void exportedChainVerifiesWithNoDatabaseAndShowsTampering() throws IOException {
    inbox().manyDead(1, 2);
    ana("skip", "--id", "ibx_1", "--note", "plain", "--yes");
    ana("skip", "--id", "ibx_2", "--note", "card " + CARD, "--yes");
    String chain = store.cli("vic", "audit", "export").succeeded().out();

    assertThat(chain).doesNotContain(CARD);
    assertThat(verify(chain).succeeded().err()).contains("Of 2 entries, only the place");
    assertThat(verify(chain.replace("plain", "other")).exited(1).out()).contains("#1 was altered");
    assertThat(verify(chain.replaceFirst("ibx_1", "ibx_9")).exited(1).out())
        .contains("letters of entry #2");
    assertThat(verify(chain.lines().limit(3).collect(joining("\n"))).exited(1).out())
        .contains("cut off");
    store.cli("vic", "audit", "export", "--unmasked").exited(1);
    String whole = ana("audit", "export", "--unmasked").out();
    assertThat(whole).contains(CARD, "reveal");
    assertThat(verify(whole).succeeded().err()).isEmpty();
  }

  /// Case 25.
  @Test
  void cardIsMaskedEverywhereAndStillSentWhole() {
    String value = "{\"pay\":\"" + CARD + "\",\"n\":1}";
    String id =
        bus.dead(
            Bus.bytes("k"),
            Bus.bytes(value),
            Bus.spring(
                bus.origin,
                0,
                Bus.TIMEOUT,
                Bus.header("x", CARD),
                Bus.header("kafka_dlt-exception-message", "declined " + CARD)));
    bus.dead(
        Bus.bytes("k"),
        ("\0\377" + CARD).getBytes(ISO_8859_1),
        Bus.spring(bus.origin, 0, Bus.TIMEOUT));
    Path copied = store.file("copied.json", bus.show(id).get("payload").toString());

    assertThat(
            bus.cli("fix", "--id", id, "--payload", copied.toString(), "--note", "n", "--yes")
                .exited(3)
                .out())
        .contains("hidden value");
    Stream<Ran> shown =
        Stream.of(
            ana("show", "--id", id),
            ana("show", "--id", id, "--json"),
            ana("export", "--all"),
            ana("explain", "--all"),
            ana("groups", "--by", "/pay"),
            ana("fix", "--id", id, "--set", "/n=2", "--note", "for " + CARD, "--yes"),
            ana("audit", "list", "--diff"),
            ana("review", "--since", "1h"),
            ana("runs", "--json"));

    assertThat(shown.map(ran -> ran.out() + ran.err()))
        .allSatisfy(text -> assertThat(text).contains("•••4242").doesNotContain(CARD));
    assertThat(ana("show", "--id", "0:1", "--hex").out()).doesNotContain("34 32 34 32 34 32");
    assertThat(bus.delivered()).containsExactly(value.replace(":1", ":2"));
    assertThat(Bus.headersOf(bus.read(bus.origin).getFirst())).containsExactly("x=" + CARD);
    store.cli("vic", "show", "--id", id, "--raw").exited(1);
    assertThat(ana("show", "--id", id, "--raw").out()).contains(CARD);
    assertThat(ana("audit", "list", "--action", "reveal").out()).contains("orders 0:0");
  }

  @Test
  void referenceAndTicketAreMaskedAndAResumedRunStillWritesTheRealOne() {
    inbox().manyDead(1, 3);
    store.cli("postgres", "audit", "four-eyes", "--count", "2").succeeded();
    ana("incident", "open", "Outage", "--ticket", CARD);
    bus.cli("settle", "--all", "--note", "n", "--ref", CARD, "--yes").exited(3);
    String run = store.one("select id::text from nixie.run");
    assertThat(ana("runs").err()).contains("nixie runs approve " + run);
    store.cli("ben", "runs", "approve", run).succeeded();
    ana("runs", "resume", run, "--yes");

    Stream<Ran> shown =
        Stream.of(
            ana("show", "--id", "ibx_1"),
            ana("incident", "status"),
            ana("audit", "list"),
            ana("audit", "export", "--csv"),
            ana("review"));

    assertThat(shown.map(Ran::out))
        .allSatisfy(text -> assertThat(text).contains("•••4242").doesNotContain(CARD));
    assertThat(store.one("select body::json ->> 'ref' from nixie.entry where action = 'settle'"))
        .isEqualTo(CARD);
  }

  @Test
  void countByAnotherProfileKeepsTheSourcesThatItLacks() {
    bus.dead("k", "{}");
    ana("incident", "open", "Outage");
    inbox().manyDead(1, 2);

    assertThat(ana("incident", "status").out()).contains("Still open: 3 letters");
    store.source("payments", "{ connection: store, preset: inbox }");
    assertThat(ana("incident", "status").out()).contains("Still open: 3 letters");
  }

  @Test
  void reasonIsMaskedAndCanBeNamedAsItIsShown() {
    inbox().dead("evt_1", "bounce from amy@example.com");
    String shown = "bounce from a•••@example.com";

    Ran refused = bus.cli("revive", "--reason", shown, "--yes").exited(3);
    ana("revive", "--reason", shown, "--cause-fixed", shown, "--yes");

    assertThat(refused.out() + refused.err()).contains(shown).doesNotContain("amy@");
    assertThat(store.count("inbox where status = 'dead'")).isZero();
  }

  @Test
  void limitsAndPeriodsThatMakeNoSenseAreRefused() {
    store.cli("postgres", "audit", "four-eyes", "--count", "-1").exited(1);
    store.cli("postgres", "audit", "four-eyes", "--count", "5", "--off").exited(2);
    bus.cli("review", "--since", "1h", "--until", "2h").exited(1);
    bus.cli("runs", "pace", "1").exited(2);
    assertThat(store.count("nixie.entry")).isZero();
  }

  @Test
  void purgeKeepsWhatCouldBeSentAgainAndTheChainVerifies() {
    IntStream.range(0, 2).forEach(i -> bus.dead("k", "{\"n\":" + i + "}"));
    ana("fix", "--id", "0:0", "--set", "/n=7", "--note", "n", "--yes");
    store.sql(
        "create trigger fail before insert on nixie.entry for each row when (new.action = 'sent') execute function nixie.refuse()");
    bus.cli("fix", "--id", "0:1", "--set", "/n=8", "--note", "n", "--yes");
    store.sql("drop trigger fail on nixie.entry");

    assertThat(bus.cli("audit", "purge", "--older-than", "0s", "--yes").exited(1).err())
        .contains("owner");
    store.cli("postgres", "audit", "purge", "--older-than", "0s").exited(3);
    store.cli("postgres", "audit", "purge", "--older-than", "1h", "--yes").succeeded();
    assertThat(store.count("nixie.copy")).isEqualTo(6);
    store.cli("postgres", "audit", "purge", "--older-than", "0s", "--yes").succeeded();

    assertThat(
            store.one(
                "select string_agg(convert_from(bytes, 'UTF8'), ' ' order by bytes) from nixie.copy"))
        .isEqualTo("{\"n\":1} {\"n\":8}");
    ana("audit", "verify");
    assertThat(ana("audit", "list", "--diff").out()).contains("Removed 4");
    ana("runs", "show", "1");
  }

  @Test
  void largePlanWaitsForAnotherLoginOrAnOverrideThatStandsOut() {
    inbox().manyDead(1, 9);
    bus.cli("audit", "four-eyes", "--count", "9").exited(1);
    store.cli("postgres", "audit", "four-eyes", "--count", "3", "--amount", "100").succeeded();
    ana("revive", "--all", "--max", "3", "--yes");

    assertThat(bus.cli("revive", "--all", "--yes").exited(3).err())
        .contains("second login", "nixie runs approve 4");
    bus.cli("runs", "resume", "4").exited(1);
    assertThat(bus.cli("runs", "approve", "4").exited(1).err()).contains("another login");
    assertThat(store.count("inbox where status = 'pending'")).isEqualTo(3);
    store.cli("ben", "runs", "approve", "4").succeeded();
    ana("runs", "resume", "4");
    assertThat(store.count("inbox where status = 'pending'")).isEqualTo(9);

    bus.cli("settle", "--id", store.dead("big", "X"), "--note", "n", "--yes").exited(3);
    String run = store.one("select max(id) from nixie.run");
    bus.cli("runs", "override", run).exited(1);
    ana("runs", "override", run, "--note", "ben is asleep");
    ana("runs", "resume", run);
    assertThat(ana("review", "--since", "1h").out())
        .containsSubsequence("without a second pair of eyes", "ben is asleep", "Decisions");
  }

  @Test
  void databaseItselfRefusesLettersThatWereNotApproved() {
    inbox().manyDead(1, 2);
    store.cli("postgres", "audit", "four-eyes", "--count", "1").succeeded();
    bus.cli("revive", "--all", "--yes").exited(3);
    store.cli("ben", "runs", "approve", "2").succeeded();
    Database ana = store.connect("ana");

    for (int run : List.of(0, 2)) {
      assertThatThrownBy(() ->
              ana.transaction(() ->
                  ana.query(
                      "select nixie.append('revive', '{}', ?, 0, gen_random_uuid(), '{ibx_1,other}', '{1,1}', '{sent,sent}', '{a,a}', '{a,a}', '{a,a}', '{a,a}', '{}')",
                      _ -> true,
                      run)))
          .hasMessageContaining("second login");
    }
  }

  @Test
  void metricsEscapeTheirLabels() {
    inbox().dead("a", "say \"no\"\\");

    assertThat(ana("groups", "--prometheus").out())
        .contains(
            "# TYPE nixie_dead_letters gauge\nnixie_dead_letters{source=\"inbox\",reason=\"say \\\"no\\\"\\\\\",class=\"unknown\"} 1\n")
        .containsPattern("age_seconds\\{.*} 3[56]\\d\\d");
  }

  private Store inbox() {
    return store.source("inbox", "{ connection: store, preset: inbox }");
  }

  private Ran ana(String... arguments) {
    return bus.cli(arguments).succeeded();
  }

  private Ran verify(String text) {
    return Ran.run(
        Map.of("NIXIE_HOME", store.home.resolve("none").toString()),
        null,
        List.of("audit", "verify", store.file("chain.jsonl", text).toString()));
  }
}
