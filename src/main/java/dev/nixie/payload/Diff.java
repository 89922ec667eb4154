package dev.nixie.payload;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.nixie.letter.Bytes;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The lines that differ between two payloads, with a few around them.
public record Diff(List<Line> lines) {
  public static final Diff NONE = new Diff(List.of());

  private static final int MAX_LINES = 400;
  private static final int MAX_LINE = 500;

  /// What happened to a line.
  public enum Change {
    KEPT,
    REMOVED,
    ADDED
  }

  /// One line of a diff.
  ///
  /// @param text begins with a space, `-` or `+`
  public record Line(Change change, String text) {}

  public static Diff between(@Nullable Bytes before, @Nullable Bytes after, int context) {
    List<String> old = PayloadText.format(before).lines().toList();
    List<String> now = PayloadText.format(after).lines().toList();
    List<String> unified =
        UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, now), context);
    // The first three lines name the files and the first hunk.
    var lines = new ArrayList<>(unified.stream().skip(3).limit(MAX_LINES).map(Diff::line).toList());
    if (unified.size() > MAX_LINES + 3) {
      lines.add(
          new Line(Change.KEPT, "  … and " + (unified.size() - MAX_LINES - 3) + " more lines"));
    }
    return new Diff(List.copyOf(lines));
  }

  private static Line line(String unified) {
    String text = Words.visible(Words.clipped(unified, MAX_LINE));
    return switch (unified.charAt(0)) {
      case '-' -> new Line(Change.REMOVED, text);
      case '+' -> new Line(Change.ADDED, text);
      case '@' -> new Line(Change.KEPT, "  …");
      default -> new Line(Change.KEPT, text);
    };
  }
}
