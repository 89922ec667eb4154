package dev.nixie.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingTest {
  @RegisterExtension final Store store = Store.withLog();

  @Test
  void everyLineIsAnsweredInItsOrder() {
    store.manyDead(1, 6);
    store.cli("ana", "revive", "--id", "ibx_2", "--yes").succeeded();
    store.sql("update inbox set status = 'pending' where id = 'ibx_6'");
    store.service.sweep();
    store.sql("update inbox set status = 'pending' where id = 'ibx_3'");
    store.cli("ana", "skip", "--id", "ibx_4", "--note", "n", "--yes").succeeded();
    store.cli("ana", "settle", "--id", "ibx_5", "--note", "n", "--yes").succeeded();

    assertThat(
            find("k6\nwhk:k1\nibx_2\nk3\n\nk4\nnope\nk5\nk6\n", "--json")
                .succeeded()
                .fields("query", "status"))
        .containsExactly(
            "k6 posted",
            "whk:k1 dead",
            "ibx_2 posted",
            "k3 waiting",
            "k4 skipped",
            "nope not-found",
            "k5 settled",
            "k6 posted");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "k1\r\n\r\nk2\r\n",
        "id,n\r\nk1,1\nk2,2\r",
        "\ufeff\"k1\"\n k2\u00a0\n",
        "Event ID\nk1\nk2",
        "Stuck payments;;\n;;\nCustomer;EVENT_ID;Amount\n\"Lee; Ann\";k1;1,50\nBo;k2;2,00\n",
        "name\tid\nAnn\tk1\n\t\nBo\tk2\n",
        ",k1,\n,k2,\n"
      })
  void sheetsGiveTheSameAnswer(String text) {
    store.manyDead(1, 2);

    assertThat(find(text, "--json").succeeded().fields("query", "status"))
        .containsExactly("k1 dead", "k2 dead");
  }

  @Test
  void otherEncodingsAreReadWhereTheIdsAreClear() throws IOException {
    store.manyDead(1, 1);
    for (Charset charset : List.of(StandardCharsets.UTF_16, StandardCharsets.ISO_8859_1)) {
      Path file = Files.write(store.file("ids.csv", ""), "name,id\nJosé,k1\n".getBytes(charset));

      assertThat(store.cli("vic", "find", file.toString(), "--json").fields("status"))
          .containsExactly("dead");
    }
  }

  @Test
  void unclearSheetIsRefusedWithItsCause() {
    assertThat(find("Ann,k1\nBo,k2\n").exited(1).err()).contains("several columns", "--column");
    assertThat(find("Ann,k1\nBo,k2\n", "--column", "2", "--json").fields("query"))
        .containsExactly("k1", "k2");
    assertThat(find("id\n7.33145E+16\n").exited(1).err()).contains("rounded a long id");
    assertThat(find("\n\n").exited(1).err()).contains("holds no ids");
  }

  @Test
  void sourceThatIsDownIsNotSearchedAndFormulasAreInert() {
    store.throughLink().down();

    assertThat(find("=1+1\n", "--csv").exited(1).out())
        .startsWith("query,status,source,id,why\n'=1+1,not-searched,");
  }

  @Test
  void actionTakesKeysFromASheet() {
    store.manyDead(1, 3);

    store
        .cli(
            "ana",
            "revive",
            "--ids-from",
            store.file("ids.csv", "who;key\nAnn;whk:k1\nBo;k3\n").toString(),
            "--yes")
        .succeeded();

    assertThat(store.one("select id from inbox where status = 'dead'")).isEqualTo("ibx_2");
  }

  @Test
  void linkHoldsALettersTextAsText() {
    store.dead("a&b=/ #", "X");
    store.source(
        "{ connection: store, preset: inbox, links: { Logs: 'https://logs.example.com/?q=\"{key}\"', Trace: 'https://t.example.com/{header:trace}' } }");

    assertThat(store.cli("vic", "show", "--id", "ibx_a&b=/ #").out())
        .contains("https://logs.example.com/?q=%22a%26b%3D%2F%20%23%22")
        .doesNotContain("Trace");
    store.source(
        "{ connection: store, preset: inbox, links: { Logs: 'https://{key}.example.com/' } }");
    assertThat(store.cli("vic", "groups").exited(1).err()).contains("links.Logs");
  }

  private Ran find(String text, String... more) {
    return store.cli(
        "vic",
        Stream.concat(Stream.of("find", store.file("ids.csv", text).toString()), Stream.of(more))
            .toArray(String[]::new));
  }
}
