package dev.nixie.source.kafka;

import dev.nixie.letter.Errors;
import dev.nixie.wording.Words;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// Finds the reason in an exception's headers: the first class that is not a mere wrapper, or else
/// its message with the particulars taken out.
final class Causes {

  private static final int MAX_REASON = 160;

  /// Unlike `java.net`'s, this one is a wrapper.
  private static final String CONNECT_WRAPPER = "org.apache.kafka.connect.errors.ConnectException";

  private static final String CAUSED_BY = "\nCaused by: ";
  private static final Pattern CLASS_IN_TEXT =
      Pattern.compile("\\b(?:[a-z]\\w*+\\.){1,12}[A-Z][\\w$]*(?:Exception|Error)\\b");
  private static final Pattern LISTENER =
      Pattern.compile("^Listener (?:failed|method '[^']*+' threw exception); *");

  private static final int MAX_KNOWN = 1_000;

  /// Cause headers that have been found to be a telling class and no more.
  private static final Set<String> KNOWN = ConcurrentHashMap.newKeySet();

  private Causes() {}

  /// Asks for the trace, which is large, only where the classes do not tell.
  static String reason(Function<Dialect.Field, String> said) {
    String header = said.apply(Dialect.Field.CAUSE);
    if (KNOWN.contains(header)) {
      return header;
    }
    String cause = className(header, 0);
    if (isTelling(cause)) {
      if (KNOWN.size() < MAX_KNOWN && header.equals(cause)) {
        KNOWN.add(header);
      }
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
        Words.clipped(
            deepest.isBlank() ? said.apply(Dialect.Field.ERROR) : deepest, Errors.MAX_READ);
    return CLASS_IN_TEXT
        .matcher(message)
        .results()
        .map(MatchResult::group)
        .filter(Causes::isTelling)
        .findFirst()
        .orElseGet(() ->
            message.isBlank()
                ? (cause.isEmpty() ? outer : cause)
                : Errors.normalised(LISTENER.matcher(message).replaceFirst("")));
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
    return !type.isEmpty() && !type.equals(CONNECT_WRAPPER) && !Errors.isWrapper(type);
  }
}
