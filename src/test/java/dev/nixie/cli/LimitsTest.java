package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Store;
import dev.nixie.letter.Letter;
import dev.nixie.wording.Words;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/// Each stated limit, on both sides, in a process with little memory.
class LimitsTest {
  @RegisterExtension final Store store = Store.withLog();

  @BeforeEach
  void capMemory() {
    store.environment.put("JDK_JAVA_OPTIONS", "-Xmx192m");
  }

  @Test
  void payloadPastTheLimitIsNotReadAndHoldsUpNoOtherLetter() throws Exception {
    store.dead("small", "STORE.FAILURE");
    pad(store.dead("large", "STORE.FAILURE"), 8 << 20);
    String huge = store.dead("huge", "STORE.FAILURE");
    pad(huge, Letter.MAX_PAYLOAD);

    assertThat(run(0, "list", "--search", "usr_ana")).contains("small", "large");
    assertThat(run(3, "revive", "--all", "--yes"))
        .contains("2 letters revived", "Nixie reads 104,857,600 at most");
    assertThat(store.status(huge)).isEqualTo("dead");
    run(0, "settle", "--id", huge, "--note", "paid by hand", "--yes");
    assertThat(store.status(huge)).isEqualTo("applied");
  }

  @Test
  void payloadNestedPastTheLimitIsShownAsTextAndNotSent() throws Exception {
    store.sql("alter table inbox alter operation type text");
    store.source(
        "{ connection: store, preset: inbox, checks: [], close: record-only, reopen: null, proof: null, read: { kind: null, recipient: null } }");
    String id = store.dead("deep", "STORE.FAILURE");
    store.sql("update inbox set operation = repeat('[', 1000000) || repeat(']', 1000000)");

    assertThat(run(0, "groups")).contains("STORE.FAILURE");
    assertThat(run(0, "show", "--id", id)).contains("[[[[");
    assertThat(run(3, "revive", "--id", id, "--yes")).contains("limit of 200 levels");
  }

  @Test
  void reasonsPastTheLimitShareAGroupAndKeepTheirOwnClassAndText() throws Exception {
    store.manyDead(1, 100_000);
    store.sql("update inbox set dead_letter_reason = 'no order ' || key");
    String late = store.dead("late", "STORE.LATE");

    String groups = run(0, "groups");

    assertThat(groups.lines().filter(line -> line.contains("no order k"))).hasSize(10_000);
    assertThat(groups)
        .containsPattern("further unknown reasons\\) +90,000")
        .containsPattern("further transient reasons\\) +1 ");
    assertThat(
            run(0, "list", "--json", "--reason", "no order k99999")
                .lines()
                .filter(line -> line.startsWith("{")))
        .singleElement()
        .asString()
        .contains("ibx_99999", "no order k99999");
    run(0, "revive", "--reason", "(further transient reasons)", "--yes");
    assertThat(store.status(late)).isEqualTo("pending");
    assertThat(store.one("select detail from nixie.item")).contains("STORE.LATE");
  }

  @Test
  void kindsPastTheLimitAreRefused() throws Exception {
    store.manyDead(1, 200_001);
    store.source("{ connection: store, preset: inbox, read: { kind: t.key } }");

    assertThat(run(1, "groups")).contains("more than 200,000 combinations");
  }

  @Test
  void profilePastTheLimitIsRefused() throws Exception {
    store.dead("a", "STORE.FAILURE");
    String glob = "x".repeat(99) + ", ";

    store.profileAlso("classes: { permanent: [" + glob.repeat(9_000) + "STORE.*] }");
    assertThat(run(0, "groups")).contains("permanent");

    store.profileAlso("classes: { permanent: [" + glob.repeat(900_000) + "] }");
    assertThat(run(1, "groups")).contains("exceeds the limit");
  }

  private void pad(String id, int bytes) {
    store.sql(
        "update inbox set operation = operation || jsonb_build_object('pad', repeat('x', ?)) where id = ?",
        bytes,
        id);
  }

  private String run(int exit, String... arguments) throws Exception {
    int code = store.process("ana", arguments).waitFor();
    String said = Files.readString(store.home.resolve("process.log"));
    assertThat(code).as(Words.clipped(said, 500)).isEqualTo(exit);
    return said;
  }
}
