package dev.nixie.ui.inspect;

import static java.util.Objects.requireNonNull;

import dev.nixie.payload.Json;
import dev.nixie.problem.Problem;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;

/// Text with its syntax colours. It colours half-typed JSON too, and is made off the FX thread.
record Highlight(String text, StyleSpans<Collection<String>> spans) {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?<string>\"(?:[^\"\\\\\\n]++|\\\\.)*+\")(?<colon>\\s*:)?"
              + "|-?\\b\\d[\\d.eE+-]*|\\b(?:true|false|null)\\b");

  static Highlight plain(String text) {
    return new Highlight(text, StyleSpans.singleton(List.of(), text.length()));
  }

  /// @param locked pointers to the values that cannot be edited, which are dimmed
  static Highlight of(String text, List<String> locked) {
    BitSet dimmed = dimmed(text, locked);
    var spans = new StyleSpansBuilder<Collection<String>>();
    int end = 0;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      boolean string = token.group("string") != null;
      int to = string ? token.end("string") : token.end();
      String style = !string ? "literal" : token.group("colon") == null ? "string" : "name";
      spans.add(List.of(), token.start() - end);
      spans.add(List.of(dimmed.get(token.start()) ? "locked" : style), to - token.start());
      end = to;
    }
    return new Highlight(text, spans.add(List.of(), text.length() - end).create());
  }

  private static BitSet dimmed(String text, List<String> locked) {
    var dimmed = new BitSet();
    try {
      Json root = locked.isEmpty() ? null : Json.parse(text);
      for (String pointer : locked) {
        Json value = requireNonNull(root).at(Json.pointer(pointer));
        if (value != null) {
          // From the opening quote of its name.
          int name = text.lastIndexOf('"', text.lastIndexOf('"', value.from() - 1) - 1);
          dimmed.set(Math.max(0, name), value.to());
        }
      }
    } catch (Problem halfTyped) {
      dimmed.clear();
    }
    return dimmed;
  }
}
