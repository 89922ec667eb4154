package dev.nixie.source.kafka;

import dev.nixie.wording.Words;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Finds the reason in an exception's headers: the first class that is not a mere wrapper, or else
/// its message with the particulars taken out.
final class Causes {
  private static final int MAX_READ = 400;
  private static final int MAX_REASON = 160;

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

  /// Unlike `java.net`'s, this one is a wrapper.
  private static final String CONNECT_WRAPPER = "org.apache.kafka.connect.errors.ConnectException";

  private static final String CAUSED_BY = "\nCaused by: ";
  private static final Pattern CLASS_IN_TEXT =
      Pattern.compile("\\b(?:[a-z]\\w*+\\.){1,12}[A-Z][\\w$]*(?:Exception|Error)\\b");
  private static final Pattern LISTENER =
      Pattern.compile("^Listener (?:failed|method '[^']*+' threw exception); *");
  private static final Pattern QUOTED = Pattern.compile("(?<!\\w)'[^']*+'|\"[^\"]*+\"|\\{.*}");

  /// A word with a digit in it, an address, or a long run of hex.
  private static final Pattern PARTICULAR =
      Pattern.compile("(?<![\\w@-])(?=[\\w.:/-]*[\\d@]|[a-f]{8,}\\b)\\w(?:[\\w.:/@-]*\\w)?");

  /// An upper-case code such as `E42` or `HTTP_503`, which is a reason as it stands.
  private static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_.]{0,59}|\\d{1,4}");

  private Causes() {}

  /// Asks for the trace, which is large, only where the classes do not tell.
  static String reason(Function<Dialect.Field, String> said) {
    String cause = className(said.apply(Dialect.Field.CAUSE), 0);
    if (isTelling(cause)) {
      return cause;
    }
    String outer = className(said.apply(Dialect.Field.EXCEPTION), 0);
    if (isTelling(outer)) {
      return outer;
    }
    String trace = said.apply(Dialect.Field.TRACE);
    String first = className(trace, 0);
    if (outer.isEmpty() && first.contains(".") && isTelling(first)) {
      return first;
    }
    for (int at = trace.indexOf(CAUSED_BY); at >= 0; at = trace.indexOf(CAUSED_BY, at + 1)) {
      String deeper = className(trace, at + CAUSED_BY.length());
      if (isTelling(deeper)) {
        return deeper;
      }
    }
    String deepest = said.apply(Dialect.Field.CAUSE_ERROR);
    String message =
        Words.clipped(deepest.isBlank() ? said.apply(Dialect.Field.ERROR) : deepest, MAX_READ);
    return CLASS_IN_TEXT
        .matcher(message)
        .results()
        .map(MatchResult::group)
        .filter(Causes::isTelling)
        .findFirst()
        .orElseGet(
            () ->
                message.isBlank()
                    ? (cause.isEmpty() ? outer : cause)
                    : normalised(LISTENER.matcher(message).replaceFirst("")));
  }

  /// The first line, with `#` for each id and number, so that those do not split a group.
  static String normalised(String error) {
    String line = Words.clipped(error, MAX_READ).strip().lines().findFirst().orElse("");
    if (CODE.matcher(line).matches()) {
      return line;
    }
    return Words.clipped(
        PARTICULAR.matcher(QUOTED.matcher(line).replaceAll("…")).replaceAll("#"), MAX_REASON);
  }

  /// Some producers put the exception's `toString` where its class belongs.
  private static String className(String text, int from) {
    int to = from;
    while (to < text.length() && to - from < MAX_REASON && isOfAName(text.charAt(to))) {
      to++;
    }
    return text.substring(from, to);
  }

  private static boolean isOfAName(char c) {
    return (c >= 'a' && c <= 'z') || c == '.' || Character.isJavaIdentifierPart(c);
  }

  private static boolean isTelling(String type) {
    return !type.isEmpty()
        && !type.equals(CONNECT_WRAPPER)
        && !WRAPPERS.contains(type.substring(type.lastIndexOf('.') + 1));
  }
}
