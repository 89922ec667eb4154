package dev.nixie.source;

import dev.nixie.letter.Check;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import java.util.List;

/// One thing that the doctor has checked.
///
/// @param sql what would mend it, or nothing
public record Finding(Level level, String text, String sql) {
  /// From best to worst.
  public enum Level {
    FINE,
    WARNING,
    FAILURE
  }

  public static Finding fine(String text) {
    return new Finding(Level.FINE, text, "");
  }

  public static Finding warning(String text) {
    return new Finding(Level.WARNING, text, "");
  }

  /// What would stand in the way of acting on a source's first letters.
  public static List<Finding> ofFirst(List<Letter> letters) {
    return letters.stream()
        .flatMap(letter -> letter.checks().stream())
        .filter(check -> !check.isFine())
        .map(Check::say)
        .distinct()
        .limit(3)
        .map(say -> warning("Of its first letters: " + say))
        .toList();
  }

  public static Finding of(Problem problem) {
    return new Finding(Level.FAILURE, Problem.describe(problem), "");
  }
}
