package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest {
  @RegisterExtension final Store store = Store.withLog();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          audit: store      | audit: stoer                       | line 4, key audit: there is no connection named stoer
          audit: store      | prodution: true                    | line 4, key prodution: Nixie does not know this key
          audit: store      | production: maybe                  | line 4, key production: write true or false
          audit: store      | name: again                        | line 4, key name: this key is given twice
          audit: store      | audit: [store                      | this is not valid YAML
          audit: store      | classes: { passing: [X] }          | line 4, key classes.passing
          preset: inbox     | preset: inbx                       | line 6, key sources.inbox.preset: there is no such preset
          preset: inbox     | mapping: none.yaml                 | line 6, key sources.inbox.mapping: there is no file
          preset: inbox     | preset: inbox, tabel: x            | line 6, key sources.inbox.tabel
          preset: inbox     | preset: inbox, payload: body       | line 6, key sources.inbox.payload: keys belong here
          preset: inbox     | preset: inbox, dead: true; drop    | key sources.inbox.dead: leave out the semicolon
          preset: inbox     | preset: inbox, dead: t.stat = 1    | line 6, key sources.inbox.dead: this does not fit
          preset: inbox     | preset: inbox, id: status          | key sources.inbox.id: the id must be the primary key
          preset: inbox     | preset: inbox, payload: {column: b} | has no column b, only id, key, operation
          connection: store, | ''                                | line 6, key sources.inbox.connection: this is missing
          postgresql://     | mysql://                           | line 3, key connections.store.postgres: write it as
          ana@              | ana:hunter2@                       | must not hold a password
          """)
  void brokenProfileNamesFileLineAndKey(String good, String bad, String message)
      throws IOException {
    Path file =
        store.file("broken.yaml", Files.readString(store.profile("ana")).replace(good, bad));

    Ran ran = Ran.run(store.environment, null, List.of("groups", "-p", file.toString())).exited(1);

    assertThat(ran.err())
        .startsWith(file + ", line ")
        .contains(message)
        .doesNotContain("hunter2")
        .hasLineCount(1);
  }

  @Test
  void sharedProfileCannotMakeTheDriverLoadClasses() throws IOException {
    String text =
        Files.readString(store.profile("ana"))
            .replace(store.name, store.name + "?socketFactory=a.B");

    assertThat(
            Ran.run(
                    store.environment,
                    null,
                    List.of("groups", "-p", store.file("p.yaml", text).toString()))
                .exited(1)
                .err())
        .contains("socketFactory is not allowed");
  }

  @Test
  void profileThatExpandsWithoutEndIsRefused() {
    var text = new StringBuilder("a0: &a0 [x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      text.append("a%d: &a%1$d [*a%d, *a%2$d, *a%2$d, *a%2$d]\n".formatted(i, i - 1));
    }
    Path file = store.file("bomb.yaml", text.toString());

    assertThat(
            Ran.run(store.environment, null, List.of("groups", "-p", file.toString()))
                .exited(1)
                .err())
        .contains("limit");
  }

  @Test
  void savedProfileIsFoundByNameOrAsTheOnlyOne() throws IOException {
    store.dead("a", "X");
    assertThat(Ran.run(store.environment, null, List.of("groups")).exited(1).err())
        .contains("no profile yet", "nixie demo");

    Files.copy(
        store.profile("ana"),
        Files.createDirectories(store.home.resolve("profiles")).resolve("prod.yaml"));

    assertThat(Ran.run(store.environment, null, List.of("groups")).succeeded().out())
        .contains("unknown");
    assertThat(Ran.run(store.environment, null, List.of("-p", "prod", "groups")).succeeded().out())
        .contains("unknown");
    assertThat(Ran.run(store.environment, null, List.of("-p", "prd", "groups")).exited(1).err())
        .contains("prod");
  }

  @Test
  void databaseThatIsDownGetsOneSentence() {
    store.throughLink().down();

    assertThat(store.cli("ana", "groups").exited(1).err())
        .startsWith("Cannot reach store (127.0.0.1:")
        .hasLineCount(1);
  }

  @Test
  void wrongPasswordGetsOneSentenceAndIsNotEchoed() throws IOException {
    store.needsPassword("locked", "in role nixie_viewer");
    store.environment.put("PGPASSWORD", "hunter3");
    assertThat(store.cli("locked", "groups").exited(1).err())
        .contains("password for locked", ".pgpass")
        .doesNotContain("hunter3")
        .hasLineCount(1);
    store.environment.put("PGPASSWORD", "hunter2");
    store.cli("locked", "groups").succeeded();
  }

  @Test
  void missingTableOrGrantOrLoginGetsOneSentence() {
    assertThat(store.cli("eve", "groups").exited(1).err())
        .contains("eve lacks a grant", "inbox", "--print")
        .hasLineCount(1);
    assertThat(store.cli("nobody", "groups").exited(1).err())
        .contains("refused the login")
        .hasLineCount(1);
    store.sql("drop table inbox");
    assertThat(store.cli("ana", "groups").exited(1).err())
        .contains("no table public.inbox")
        .hasLineCount(1);
  }

  @Test
  void mappingCannotWriteWhileLooking() {
    store.dead("a", "X");
    store.sql("create sequence counter");
    store.source(
        "{ connection: store, preset: inbox, read: { attempts: \"nextval('counter')\" } }");

    assertThat(store.cli("postgres", "groups").exited(1).err()).contains("read-only");
  }

  @Test
  void questionMarksInAMappingKeepTheirMeaning() {
    store.dead("a", "X");
    store.source(
        "{ connection: store, preset: inbox, read: { key: \"(t.operation ? 'kind') || ';?' -- why?\" } }");

    assertThat(store.cli("ana", "list", "--json").succeeded().fields("key"))
        .containsExactly("true;?");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "revive --yes",
        "revive --source inbox --yes",
        "revive --search= --yes",
        "skip --all --yes",
        "fix --all --note n --yes",
        "fix --all --note n --set /a=text --yes",
        "fix --all --note n --payload p.json --yes",
        "revive --all --max 0 --yes",
        "list --state asleep",
        "list --since 01/02/2027",
        "audit",
        "frobnicate"
      })
  void misuseExitsWithTwoAndChangesNothing(String command) {
    String id = store.dead("a", "STORE.FAILURE");

    assertThat(store.cli("ana", command.split(" ")).exited(2).err()).contains("--help");

    assertThat(store.status(id)).isEqualTo("dead");
  }
}
