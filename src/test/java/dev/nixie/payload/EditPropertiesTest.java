package dev.nixie.payload;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.letter.Bytes;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class EditPropertiesTest {
  @Property(seed = "1", tries = 400, edgeCases = EdgeCasesMode.NONE)
  void rewritingGivesExactlyTheEditedValue(
      @ForAll("json") String original, @ForAll("json") String edited) {
    Bytes result = Edit.rewrite(edited).apply(Bytes.of(original));

    assertThat(Json.same(Json.parse(result), Json.parse(edited))).as(result.text()).isTrue();
  }

  @Property(seed = "2", tries = 400, edgeCases = EdgeCasesMode.NONE)
  void formattingAndSendingBackChangesNoByte(@ForAll("json") String original) {
    Bytes payload = Bytes.of(original);

    assertThat(Edit.rewrite(PayloadText.format(payload)).apply(payload).text()).isEqualTo(original);
  }

  @Provide
  Arbitrary<String> json() {
    Arbitrary<String> scalar =
        Arbitraries.oneOf(
            Arbitraries.of(
                "1.00", "-0", "1E400", "73314510714175488", "true", "null", "\"\\u00e9\""),
            Arbitraries.strings().withChars("a,:{}[\"\\\n é").ofMaxLength(4).map(Json::quote));
    return Arbitraries.recursive(() -> scalar, EditPropertiesTest::containers, 0, 3);
  }

  private static Arbitrary<String> containers(Arbitrary<String> inner) {
    Arbitrary<String> spaced =
        Combinators.combine(Arbitraries.of("", " ", "\n\t"), inner)
            .as((gap, value) -> gap + value + gap);
    return Arbitraries.oneOf(
        inner,
        spaced.list().ofMaxSize(3).map(items -> "[" + String.join(",", items) + "]"),
        Arbitraries.maps(Arbitraries.of("a", "b", ",", ""), spaced)
            .ofMaxSize(3)
            .map(members ->
                members.entrySet().stream()
                    .map(one -> Json.quote(one.getKey()) + ":" + one.getValue())
                    .collect(joining(" , ", "{ ", "}"))));
  }
}
