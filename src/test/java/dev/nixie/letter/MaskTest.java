package dev.nixie.letter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.payload.Json;
import dev.nixie.payload.PayloadText;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskTest {
  private static final Mask MASK = new Mask(List.of("/customer/address", "phone"));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          card 4242 4242 4242 4242 declined       | card •••4242 declined
          pan_4111111111111111.                   | pan_•••1111.
          {"n": 4111111111111111, "a": 1.00}      | {"n": "•••1111", "a": 1.00}
          {"n":"378282246310005"                  | {"n":"•••0005"
          to ann.lee+x@mail.example.com.          | to a•••@mail.example.com.
          Authorization: Bearer abcdefghijklmnop  | Authorization: •••
          ?to=amy%40example.com&a=1               | ?to=a•••%40example.com&a=1
          key sk_test_abcdefghijklmnop            | key sk_•••
          postgresql://ana:hunter2@db/x           | postgresql://ana:•••@db/x
          ?access_token=abc&page=2                | ?access_token=•••&page=2
          {"phone":"+44 20 7946","id":7}          | {"phone":"•••","id":7}
          {"Phone": 442079460000}                 | {"Phone": "•••"}
          {"address":{"no":4,"at":["Elm St"]},"a":1} | {"address":{"no":"•••","at":["•••"]},"a":1}
          {"raw":"{\\"phone\\":\\"555 01\\"}"}    | {"raw":"{\\"phone\\":\\"•••\\"}"}
          {"e":"bad phone: 555","a":1}            | {"e":"bad phone: •••","a":1}
          {"phone":"555 cut of                    | {"phone":"•••"
          """)
  void hides(String text, String shown) {
    assertThat(MASK.text(text)).isEqualTo(shown);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"id\":73314510714175488,\"at\":1799052263573}",
        "4242424242424241",
        "ibx_4242424242424242abc",
        "a1b2c3d4-4242-4242-4242-424242424242",
        "0.4242424242424242",
        "ana@127.0.0.1",
        "{\"phone\": null, \"headphones\": 2}"
      })
  void leavesAlone(String text) {
    assertThat(MASK.text(text)).isEqualTo(text);
  }

  @Test
  void jsonStaysJsonWithTheSameLines() {
    var random = new Random(6);
    List<String> values =
        List.of(
            "4111111111111111",
            "\"4111111111111111\"",
            "\"a@b.co\"",
            "\"token=x\"",
            "\"phone: \\\"x\\\" y\"",
            "\"no token:\"",
            "null",
            "true",
            "[]",
            "[4111111111111111, \"x\"]",
            "{\"phone\": {\"a\": -1.5}}",
            "\"\"");
    List<String> names = List.of("phone", "address", "x", "password", "y");
    for (int round = 0; round < 500; round++) {
      String json =
          names.stream()
              .filter(_ -> random.nextBoolean())
              .map(name -> "\"" + name + "\":" + values.get(random.nextInt(values.size())))
              .collect(joining(",", "{", "}"));
      for (String text : List.of(json, PayloadText.format(Bytes.of(json)))) {
        String masked = MASK.text(text);

        assertThat(Json.isJson(Bytes.of(masked))).as(masked).isTrue();
        assertThat(masked)
            .doesNotContain("4111111111111111", "a@b.co")
            .hasLineCount((int) text.lines().count());
      }
    }
  }

  @Test
  void hidesAnAddressThatJsonHasEscaped() {
    String at = "\\" + "u0040";
    assertThat(MASK.text("\"max" + at + "example.com\""))
        .isEqualTo("\"m•••" + at + "example.com\"");
  }

  @Test
  void hidesWhatLiesUnderAHiddenField() {
    assertThat(MASK.value("/cookie/sid", "abc")).isEqualTo("•••");
    assertThat(MASK.value("/address/0", "Elm St")).isEqualTo("•••");
    assertThat(MASK.value("/cart/sid", "abc")).isEqualTo("abc");
  }
}
