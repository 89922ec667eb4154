package dev.nixie.payload;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// A JSON value that knows where it stands in its document. Numbers are never converted, so `1.00`
/// and `73314510714175488` keep their digits.
///
/// @param members of an object by name, or of an array by index
/// @param scalar the decoded text of a string, or the spelling of any other scalar
public record Json(
    String document,
    int from,
    int to,
    Type type,
    SequencedMap<String, Json> members,
    String scalar) {
  static final int MAX_DEPTH = 200;

  private static final SequencedMap<String, Json> NO_MEMBERS = Collections.emptySortedMap();
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(MAX_DEPTH)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /// The kinds of JSON value.
  public enum Type {
    OBJECT,
    ARRAY,
    STRING,
    /// A number, `true` or `false`.
    LITERAL,
    NULL
  }

  /// Throws a [Problem] that says where the text stops being JSON.
  public static Json parse(String document) {
    try (JsonParser parser = FACTORY.createParser(document.toCharArray())) {
      if (parser.nextToken() == null) {
        throw new Problem("Not valid JSON: it is empty.");
      }
      Json root = value(parser, document);
      if (parser.nextToken() != null) {
        throw invalid(parser.currentTokenLocation(), "more follows the end of the value");
      }
      return root;
    } catch (StreamConstraintsException e) {
      throw new Problem("The JSON is nested deeper than the limit of " + MAX_DEPTH + " levels.", e);
    } catch (JsonProcessingException e) {
      throw invalid(e.getLocation(), e.getOriginalMessage().replaceAll(" \\((start|for) .*", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Json parse(@Nullable Bytes payload) {
    if (payload == null) {
      throw new Problem("It has no payload.");
    }
    return parse(
        payload.exactText().orElseThrow(() -> new Problem("The payload is not UTF-8 text.")));
  }

  public static boolean isJson(@Nullable Bytes payload) {
    return parseOrNull(payload) != null;
  }

  public static @Nullable Json parseOrNull(@Nullable Bytes payload) {
    try {
      return parse(payload);
    } catch (Problem notJson) {
      return null;
    }
  }

  /// The text as a JSON string.
  public static String quote(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  public static JsonPointer pointer(String text) {
    if (!text.startsWith("/")) {
      throw new Problem("'" + text + "' is not a JSON pointer. Begin it with /, as in /amount.");
    }
    return JsonPointer.compile(text);
  }

  public @Nullable Json at(JsonPointer pointer) {
    if (pointer.matches()) {
      return this;
    }
    Json member = members.get(pointer.getMatchingProperty());
    return member == null ? null : member.at(pointer.tail());
  }

  /// Exactly as the document spells it.
  public String text() {
    return document.substring(from, to);
  }

  public boolean isContainer() {
    return type == Type.OBJECT || type == Type.ARRAY;
  }

  /// Whether two values differ in layout and key order at most. `1.0` is not `1.00`.
  public static boolean same(@Nullable Json one, @Nullable Json other) {
    if (one == null || other == null) {
      return one == null && other == null;
    }
    return one.type == other.type
        && one.scalar.equals(other.scalar)
        && one.members.size() == other.members.size()
        && one.members.entrySet().stream()
            .allMatch(member -> same(member.getValue(), other.members.get(member.getKey())));
  }

  private static Json value(JsonParser parser, String document) throws IOException {
    int from = (int) parser.currentTokenLocation().getCharOffset();
    JsonToken token = parser.currentToken();
    if (token.isStructStart()) {
      boolean object = token == JsonToken.START_OBJECT;
      var members = new LinkedHashMap<String, Json>();
      while (!parser.nextToken().isStructEnd()) {
        String name = object ? parser.currentName() : Integer.toString(members.size());
        if (object) {
          parser.nextToken();
        }
        if (members.put(name, value(parser, document)) != null) {
          throw invalid(parser.currentLocation(), "Duplicate field '" + name + "'");
        }
      }
      int to = (int) parser.currentLocation().getCharOffset();
      return new Json(document, from, to, object ? Type.OBJECT : Type.ARRAY, members, "");
    }
    String scalar = parser.getText();
    if (token == JsonToken.VALUE_STRING) {
      int to = (int) parser.currentLocation().getCharOffset();
      return new Json(document, from, to, Type.STRING, NO_MEMBERS, scalar);
    }
    Type type = token == JsonToken.VALUE_NULL ? Type.NULL : Type.LITERAL;
    return new Json(document, from, from + scalar.length(), type, NO_MEMBERS, scalar);
  }

  private static Problem invalid(JsonLocation at, String why) {
    return new Problem(
        "Not valid JSON at line %d, column %d: %s."
            .formatted(at.getLineNr(), at.getColumnNr(), why));
  }
}
