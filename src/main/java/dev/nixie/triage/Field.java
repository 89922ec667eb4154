package dev.nixie.triage;

import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import java.util.List;
import java.util.Locale;

/// What letters can be grouped or picked by: one of their facts, or a JSON pointer into the
/// payload.
public record Field(String name) {
  public static final Field REASON = new Field("reason");

  /// The fields that have a name. A source's policy says what its tenant is.
  public static final List<String> NAMED = List.of("reason", "kind", "recipient", "key", "tenant");

  /// Any other name is a payload field: `meta.sku` is `/meta/sku`.
  public static Field parse(String typed) {
    String text = typed.strip();
    if (text.isEmpty()) {
      throw new Problem(
          "Name a field: " + String.join(", ", NAMED) + ", or a pointer such as /userId.");
    }
    String lower = text.toLowerCase(Locale.ROOT);
    return new Field(
        NAMED.contains(lower) ? lower : text.startsWith("/") ? text : "/" + text.replace('.', '/'));
  }

  /// What it means for this source.
  Field in(Origin origin) {
    return name.equals("tenant") ? parse(origin.policy().tenant()) : this;
  }

  boolean isInPayload() {
    return name.startsWith("/");
  }

  /// The letters that have this value in a field. A missing field has the empty value.
  public record Is(Field field, String value) {
    @Override
    public String toString() {
      return field.name()
          + (value.isEmpty() ? " is missing" : " is " + Mask.USUAL.value(field.name(), value));
    }
  }
}
