package dev.nixie.payload;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A payload laid out for reading.
///
/// @param cut whether some of it was left out
/// @param exact whether it says all that the payload does; no other text may be edited and sent
public record PayloadText(String text, boolean cut, boolean exact) {
  /// Text controls stall on more than this, or on longer lines.
  private static final int SHOWN_CHARACTERS = 100_000;

  private static final int SHOWN_LINE = 2_000;

  /// All of it: indented where it is JSON, and as it is otherwise.
  public static String format(@Nullable Bytes payload) {
    if (payload == null) {
      return "";
    }
    try {
      var out = new StringBuilder();
      indent(Json.parse(payload), 0, out);
      return out.toString();
    } catch (Problem notJson) {
      return payload.text();
    }
  }

  /// As much as a window can show.
  public static PayloadText preview(@Nullable Bytes payload) {
    var out = new StringJoiner("\n");
    boolean cut = false;
    String whole = format(payload);
    Iterator<String> lines = List.of(whole.split("\n", -1)).iterator();
    while (lines.hasNext() && out.length() < SHOWN_CHARACTERS) {
      String line = lines.next();
      cut |= line.length() > SHOWN_LINE;
      out.add(
          Stream.of(Words.clipped(line, SHOWN_LINE).split("\t", -1))
              .map(Words::visible)
              .collect(joining("\t")));
    }
    cut |= lines.hasNext();
    // In JSON, the escape that shows a hidden character also stands for it.
    return new PayloadText(
        out.toString(), cut, !cut && (whole.equals(out.toString()) || Json.isJson(payload)));
  }

  private static void indent(Json value, int depth, StringBuilder out) {
    if (!value.isContainer()) {
      out.append(value.document(), value.from(), value.to());
      return;
    }
    boolean object = value.type() == Json.Type.OBJECT;
    out.append(object ? '{' : '[');
    String separator = "\n";
    for (Map.Entry<String, Json> member : value.members().entrySet()) {
      out.append(separator).repeat("  ", depth + 1);
      out.append(object ? Json.quote(member.getKey()) + ": " : "");
      indent(member.getValue(), depth + 1, out);
      separator = ",\n";
    }
    if (!value.members().isEmpty()) {
      out.append('\n').repeat("  ", depth);
    }
    out.append(object ? '}' : ']');
  }
}
