package dev.nixie.cli;

import static java.util.Objects.requireNonNull;

import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Aligned columns. Widths come from the first rows, so that a million more can stream.
final class TextTable {
  private static final int SAMPLE = 500;
  private static final int MAX_WIDTH = 72;

  private final Terminal terminal;
  private final List<String> headings;
  private final List<List<String>> held = new ArrayList<>();
  private int @Nullable [] widths;

  /// A heading that begins with `>` is right-aligned.
  TextTable(Terminal terminal, String... headings) {
    this.terminal = terminal;
    this.headings = List.of(headings);
  }

  void add(String... cells) {
    held.add(Stream.of(cells).map(Words::visible).toList());
    if (widths != null || held.size() == SAMPLE) {
      flush();
    }
  }

  /// A line that belongs to the row above it.
  void interject(String line) {
    flush();
    terminal.print("    " + line);
  }

  /// Returns whether there has been any row.
  boolean flush() {
    if (widths == null && !held.isEmpty()) {
      held.addFirst(headings.stream().map(heading -> heading.replace(">", "")).toList());
      widths =
          IntStream.range(0, headings.size())
              .map(i -> held.stream().mapToInt(row -> row.get(i).length()).max().orElse(0))
              .map(width -> Math.min(width, MAX_WIDTH))
              .toArray();
    }
    for (List<String> row : held) {
      var line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        String padding = " ".repeat(Math.max(0, requireNonNull(widths)[i] - row.get(i).length()));
        line.append(headings.get(i).startsWith(">") ? padding + row.get(i) : row.get(i) + padding);
        line.append("  ");
      }
      terminal.print(line.toString().stripTrailing());
    }
    held.clear();
    return widths != null;
  }
}
