package dev.nixie.payload;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import org.jspecify.annotations.Nullable;

/// A change to a payload. What it does not name stays as it was, byte for byte.
@FunctionalInterface
public interface Edit {
  /// The edited payload. Throws a [Problem] where the edit does not fit this one.
  Bytes apply(@Nullable Bytes payload);

  default Edit then(Edit next) {
    return payload -> next.apply(apply(payload));
  }

  /// Makes the payload equal to this text. JSON must stay JSON, and keeps its own layout.
  static Edit rewrite(String text) {
    return payload -> {
      Json original = Json.parseOrNull(payload);
      return Bytes.of(original == null ? text : JsonSplice.graft(original, Json.parse(text)));
    };
  }

  static Edit set(String pointer, String json) {
    JsonPointer at = Json.pointer(pointer);
    String value = Json.parse(json).text();
    return payload -> Bytes.of(JsonSplice.set(Json.parse(payload), at, value));
  }

  /// Replaces plain text within a string value, or with an empty pointer within a text payload.
  static Edit replace(String pointer, String old, String replacement) {
    if (old.isEmpty()) {
      throw new Problem("The text to replace is empty.");
    } else if (pointer.isEmpty()) {
      return payload ->
          rewrite(payload == null ? "" : payload.text().replace(old, replacement)).apply(payload);
    }
    JsonPointer at = Json.pointer(pointer);
    return payload -> {
      Json root = Json.parse(payload);
      Json value = root.at(at);
      if (value == null || value.type() != Json.Type.STRING || !value.scalar().contains(old)) {
        throw new Problem(pointer + " is not a string that contains '" + old + "'.");
      }
      String replaced = Json.quote(value.scalar().replace(old, replacement));
      return Bytes.of(JsonSplice.set(root, at, replaced));
    };
  }
}
