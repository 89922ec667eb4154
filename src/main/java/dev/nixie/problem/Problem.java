package dev.nixie.problem;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// A failure that an operator can act on: what happened, then what to do about it. Its message is
/// shown as it is, so it never holds a secret or a stack trace.
public class Problem extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Problem(String message) {
    super(message);
  }

  public Problem(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /// A sentence for any failure. One that is unexpected is also reported to [Faults].
  public static String describe(Throwable failure) {
    return switch (failure) {
      case Problem problem -> String.valueOf(problem.getMessage());
      case OutOfMemoryError _ ->
          "Nixie ran out of memory. Give it more, as with JAVA_TOOL_OPTIONS=-Xmx8g.";
      default -> Faults.report(failure);
    };
  }

  /// A file could not be read or written, in words that do not assume Java.
  public static Problem with(Path file, IOException cause) {
    String why =
        switch (cause) {
          case NoSuchFileException _ -> "there is no such file";
          case AccessDeniedException _ -> "permission is denied";
          case CharacterCodingException _ -> "it is not UTF-8 text";
          default -> String.valueOf(cause.getMessage());
        };
    return new Problem("Cannot use " + file + ": " + why + ".", cause);
  }
}
