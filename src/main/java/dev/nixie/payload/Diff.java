package dev.nixie.payload;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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

  public static Diff between(
      @Nullable Bytes before, @Nullable Bytes after, int context, Mask mask) {
    List<String> old = lines(before, mask);
    List<String> now = lines(after, mask);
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

  /// Each masked line has a digest of the real one after it, so that a hidden change still shows as
  /// one.
  private static List<String> lines(@Nullable Bytes payload, Mask mask) {
    String whole = PayloadText.format(payload);
    List<String> real = whole.lines().toList();
    List<String> shown = mask.text(whole).lines().toList();
    return IntStream.range(0, shown.size())
        .mapToObj(i -> shown.get(i) + "\n" + real.get(i).hashCode())
        .toList();
  }

  private static Line line(String unified) {
    String text = Words.visible(Words.clipped(unified.lines().findFirst().orElse(""), MAX_LINE));
    return switch (unified.charAt(0)) {
      case '-' -> new Line(Change.REMOVED, text);
      case '+' -> new Line(Change.ADDED, text);
      case '@' -> new Line(Change.KEPT, "  …");
      default -> new Line(Change.KEPT, text);
    };
  }
}
