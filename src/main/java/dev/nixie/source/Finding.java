package dev.nixie.source;

import dev.nixie.problem.Problem;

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

  public static Finding of(Problem problem) {
    return new Finding(Level.FAILURE, Problem.describe(problem), "");
  }
}
