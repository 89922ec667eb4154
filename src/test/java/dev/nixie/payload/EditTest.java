package dev.nixie.payload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest {
  private static final String ODD =
      " { \"id\" :73314510714175488,\"p\":1.00 ,\n\"\\u0065\":[1e3,\"\\u00e9\"],\"s\":\"a\"}\n";

  @Test
  void settingOneFieldLeavesEveryOtherByte() {
    assertThat(apply(Edit.set("/s", "\"b\""), ODD)).isEqualTo(ODD.replace("\"a\"", "\"b\""));
    assertThat(apply(Edit.set("/e/0", "{}"), ODD)).isEqualTo(ODD.replace("1e3", "{}"));
    assertThat(apply(Edit.set("/n~1w", "1"), ODD))
        .isEqualTo(ODD.replace("\"a\"", "\"a\",\"n/w\":1"));
    assertThat(apply(Edit.replace("/s", "a", "\""), ODD))
        .isEqualTo(ODD.replace("\"a\"", "\"\\\"\""));
  }

  @Test
  void editingTheFormattedTextLeavesTheOriginalLayout() {
    String edited = PayloadText.format(Bytes.of(ODD)).replace("\"a\"", "\"b\"");

    assertThat(apply(Edit.rewrite(edited), ODD)).isEqualTo(ODD.replace("\"a\"", "\"b\""));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"a\":1,\"a\":2}",
        "{\"a\":1} x",
        "{\"a\":1}{}",
        "{'a':1}",
        "[1,]",
        "{\"a\":",
        "[01]"
      })
  void textThatIsNotExactlyOneJsonValueIsRefused(String text) {
    assertThatThrownBy(() -> apply(Edit.rewrite(text), ODD))
        .isInstanceOf(Problem.class)
        .hasMessageStartingWith("Not valid JSON");
  }

  @Test
  void previewOfAHugePayloadIsCutAndSaysSo() {
    PayloadText preview =
        PayloadText.preview(Bytes.of("{\"a\":\"" + "x".repeat(5_000_000) + "\"}"));

    assertThat(preview.cut()).isTrue();
    assertThat(preview.text()).hasSizeLessThan(3_000);
  }

  private static String apply(Edit edit, String payload) {
    return edit.apply(Bytes.of(payload)).text();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          { "a" : 1.00 , "b":[1, 2] } | /a   | { "b":[1, 2] }
          { "a" : 1.00 , "b":[1, 2] } | /b   | { "a" : 1.00 }
          { "a" : 1.00 , "b":[1, 2] } | /b/0 | { "a" : 1.00 , "b":[ 2] }
          {"a,":{"x":","}}            | /a,  | {}
          """)
  void removingTakesOneMemberAndOneComma(String payload, String pointer, String left) {
    assertThat(apply(Edit.remove(pointer), payload)).isEqualTo(left);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":"USD:1.00"} | {"a":"CREDIT:1.00"} | {"a":"USD:7.50"} | {"a":"CREDIT:7.50"}
          {"a":"USD:1.00"} | {"a":"USD:2.00"}    | {"a":"USD:1.00"} | {"a":"USD:2.00"}
          {"a":"USD:1.00"} | {"a":"USD:2.00"}    | {"a":"USD:11.00"} |
          {"a":"ann"}      | {"a":"bo"}          | {"a":"joann"}    |
          {"a":1}          | {"a":1,"b":"x"}     | {"a":2}          | {"a":2,"b":"x"}
          {"a":1}          | {"a":1,"b":"x"}     | {"a":2,"b":"y"}  |
          {"a":{"b":1}}    | {"a":{}}            | {"a":{"b":2,"c":3}} | {"a":{"c":3}}
          """)
  void handFixNeverGivesOneLettersValueToAnother(
      String before, String after, String other, String fixed) {
    Edit edit = Edit.between(Bytes.of(before), Bytes.of(after)).orElseThrow();

    assertThat(apply(edit, before)).isEqualTo(after);
    if (fixed == null) {
      assertThatThrownBy(() -> apply(edit, other)).isInstanceOf(Problem.class);
    } else {
      assertThat(apply(edit, other)).isEqualTo(fixed);
    }
  }
}
