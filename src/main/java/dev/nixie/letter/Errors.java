package dev.nixie.letter;

import dev.nixie.wording.Words;
import java.util.Set;
import java.util.regex.Pattern;

/// Makes reasons of free text.
public final class Errors {
  public static final int MAX_READ = 400;
  private static final int MAX_REASON = 160;
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'[^']*+'|\"[^\"]*+\"|\\{.*}");

  /// A word with a digit in it, an address, or a long run of hex. An HTTP status tells of the
  /// cause, and stays.
  private static final Pattern PARTICULAR =
      Pattern.compile(
          "(?<![\\w@-])(?=[\\w.:/-]*[\\d@]|[a-f]{8,}\\b)(?!(?<=returned |status |HTTP |code )[45]\\d\\d\\b)\\w(?:[\\w.:/@-]*\\w)?");

  /// An upper-case code such as `E42` or `HTTP_503`, which is a reason as it stands.
  private static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_.]{0,59}|\\d{1,4}");

  /// By simple name.
  private static final Set<String> WRAPPERS =
      Set.of(
          "ListenerExecutionFailedException",
          "TimestampedException",
          "BatchListenerFailedException",
          "KafkaException",
          "MessagingException",
          "MessageHandlingException",
          "MessageDeliveryException",
          "MessageTransformationException",
          "StreamsException",
          "FailedProcessingException",
          "ProcessingException",
          "CompositeException",
          "RuntimeException",
          "Exception",
          "Throwable",
          "ExecutionException",
          "CompletionException",
          "InvocationTargetException",
          "UndeclaredThrowableException",
          "UncheckedIOException");

  private static final Pattern DEAD =
      Pattern.compile("(?i)(.*[.:_-])?(dlt|dlq|dead[._-]?letters?)([.:_-].*)?");

  private static final Recent<String, String> REASONS = new Recent<>(12, Errors::normalise);

  private Errors() {}

  /// Whether the name of a topic, queue or stream says that it holds dead letters.
  public static boolean isDeadName(String name) {
    return DEAD.matcher(name).matches();
  }

  /// Whether an exception of this class only carries another.
  public static boolean isWrapper(String type) {
    return WRAPPERS.contains(type.substring(type.lastIndexOf('.') + 1));
  }

  /// For `CLASS: MESSAGE`, the first class that is no wrapper. Otherwise the text, [#normalised].
  public static String reasonIn(String error) {
    for (int from = 0; from < Math.min(error.length(), MAX_READ); ) {
      int colon = error.indexOf(": ", from);
      String type = error.substring(from, colon < 0 ? error.length() : colon);
      if (type.length() > MAX_REASON
          || type.indexOf(' ') >= 0
          || !(type.endsWith("Exception") || type.endsWith("Error"))) {
        return normalised(error.substring(from));
      } else if (colon < 0 || !isWrapper(type)) {
        return type;
      }
      from = colon + 2;
    }
    return normalised(error);
  }

  /// The first line, with `#` for each id and number, so that those do not split a group.
  public static String normalised(String error) {
    return REASONS.get(Words.clipped(error, MAX_READ));
  }

  private static String normalise(String error) {
    String line = error.strip().lines().findFirst().orElse("");
    if (CODE.matcher(line).matches()) {
      return line;
    }
    return Words.clipped(
        PARTICULAR.matcher(QUOTED.matcher(line).replaceAll("…")).replaceAll("#"), MAX_REASON);
  }
}
