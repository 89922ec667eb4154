package dev.nixie.letter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Hides card numbers, e-mail addresses, tokens and named fields in any text, whether or not it
/// parses. It keeps line breaks, and JSON stays JSON.
public final class Mask {
  /// Stands for what is hidden. No edit may add it to a payload.
  public static final String DOTS = "•••";

  private static final String SECRET_NAMES =
      "[\\w-]{0,40}(?:password|passwd|secret|token|api[_-]?key|authorization|cookie)|cvv|cvc|pan|card[_-]?number|iban";

  /// Digits that could be a card's, but not the middle of an id or the decimals of a number.
  private static final Pattern CARD =
      Pattern.compile(
          "(?<![\\p{Alnum}]|\\d\\.|\\p{XDigit}-)[2-6](?:\\d{12,18}|\\d{3}(?:[ -]\\d{4}){3}|\\d{3}[ -]\\d{6}[ -]\\d{4,5})(?![\\p{Alnum}]|-\\p{XDigit}{4}|\\.\\d)");

  /// Also with its `@` escaped, as in a URL or in JSON.
  private static final Pattern EMAIL =
      Pattern.compile(
          "(?<![\\w.%+-])([\\w%+-])(?:(?!%40)[\\w.%+-]){0,63}+((?:@|%40|\\\\u0{2}40)[\\w-]{1,63}+(?:\\.[\\w-]{1,63}+){0,6}?\\.[A-Za-z]{2,24})\\b");

  private static final Pattern TOKEN =
      Pattern.compile(
          "\\b(?:((?:Bearer|Basic) )[\\w.~+/=-]{12,}+|(eyJ)[\\w-]{8,}+\\.[\\w.-]++|((?:sk|rk|whsec|ghp|gho|xox[bpa])[_-])[\\w-]{12,}+|(AKIA)[A-Z0-9]{16})|(?<=://)([\\w.-]{1,64}+:)[^\\s@/\"]++(?=@)");
  private static final Pattern SCALAR =
      Pattern.compile(
          "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?+(\\s*+:)?|(?<=[\\s,:\\[])-?\\d[\\d.eE+-]*+(?=[\\s,}\\]])");

  private static final Pattern STRING_END = Pattern.compile("\"\\s*+(?:[,:}\\]]|$)");

  public static final Mask USUAL = new Mask(List.of());
  public static final Mask NONE = new Mask(Set.of(), null);

  private final Set<String> own;
  private final @Nullable Pattern named;

  /// @param fields a profile's own, as names or JSON pointers. A name counts at any depth
  public Mask(Collection<String> fields) {
    this(
        fields.stream()
            .map(field -> field.substring(field.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT))
            .collect(toSet()),
        SECRET_NAMES);
  }

  private Mask(Set<String> own, @Nullable String usual) {
    this.own = own;
    this.named =
        usual == null
            ? null
            : Pattern.compile(
                "(?i)(?<![\\w-])(?:"
                    + Stream.concat(Stream.of(usual), own.stream().map(Pattern::quote))
                        .collect(joining("|"))
                    + ")(\\\\?\")?[ \\t]*+[:=][ \\t]*+");
  }

  public String text(String text) {
    if (named == null || text.length() < 5) {
      return text;
    }
    String masked = text.indexOf(':') < 0 && text.indexOf('=') < 0 ? text : fields(text, named);
    masked = masked.length() < 16 ? masked : TOKEN.matcher(masked).replaceAll("$1$2$3$4$5" + DOTS);
    masked =
        masked.contains("@") || masked.contains("%40") || masked.contains("u0040")
            ? EMAIL.matcher(masked).replaceAll("$1" + DOTS + "$2")
            : masked;
    return masked.length() < 13 ? masked : cards(masked);
  }

  /// The value of a header, a column or a fact that has this name, or of the field at this pointer.
  public String value(String name, String value) {
    boolean hidden =
        named != null
            && !value.isEmpty()
            && (own.contains(name.toLowerCase(Locale.ROOT))
                || named.matcher(name.replace('/', ':') + ":").find());
    return hidden ? DOTS : text(value);
  }

  public Facts facts(Facts facts) {
    return new Facts(
        value("key", facts.key()),
        text(facts.reason()),
        facts.attempts(),
        facts.time(),
        value("kind", facts.kind()),
        value("recipient", facts.recipient()),
        facts.amount());
  }

  /// For bytes that are no text.
  public Bytes bytes(Bytes bytes) {
    return Bytes.own(
        text(new String(bytes.toArray(), ISO_8859_1)).replace('•', '*').getBytes(ISO_8859_1));
  }

  private static String cards(String text) {
    return CARD.matcher(text)
        .replaceAll(card -> {
          String digits = card.group().replaceAll("\\D", "");
          if (!passesLuhn(digits)) {
            return "$0";
          }
          String hidden = DOTS + digits.substring(digits.length() - 4);
          // A JSON number becomes a string.
          boolean number =
              text.substring(Math.max(0, card.start() - 200), card.start())
                  .matches("(?s).*[^\\\\]\":\\s*(\\[[-\\d.,\\s]*)?");
          return number ? '"' + hidden + '"' : hidden;
        });
  }

  private static boolean passesLuhn(String digits) {
    return IntStream.range(0, digits.length())
                .map(i -> (digits.charAt(digits.length() - 1 - i) - '0') << (i % 2))
                .map(n -> n > 9 ? n - 9 : n)
                .sum()
            % 10
        == 0;
  }

  private static String fields(String text, Pattern named) {
    var out = new StringBuilder();
    int done = 0;
    for (Matcher name = named.matcher(text); done < text.length() && name.find(done); ) {
      int from = name.end();
      // A bare name before the quote that ends its own string has no value.
      boolean empty =
          name.group(1) == null && STRING_END.matcher(text).region(from, text.length()).lookingAt();
      int to = empty ? from : valueEnd(text, from);
      String value = text.substring(from, to);
      String quote =
          value.startsWith("\\\"")
              ? "\\\""
              : value.startsWith("\"") ? "\"" : requireNonNullElse(name.group(1), "");
      out.append(text, done, from)
          .append(
              value.matches("(?s)[{\\[].*")
                  ? SCALAR
                      .matcher(value)
                      .replaceAll(one -> one.group(1) != null ? "$0" : '"' + DOTS + '"')
                  : value.isEmpty() || value.equals("null") ? value : quote + DOTS + quote);
      done = to;
    }
    return out.append(text, done, text.length()).toString();
  }

  /// Of a string, an object or array, or a bare word. One that is cut off runs to the end.
  private static int valueEnd(String text, int from) {
    int depth = 0;
    boolean escaped = text.startsWith("\\\"", from);
    boolean inString = false;
    int opening = escaped ? from + 1 : from;
    for (int at = afterScheme(text, from); at < text.length(); at++) {
      char c = text.charAt(at);
      if (c == '\\' && !escaped) {
        at++;
      } else if (c == '"' && (inString || depth > 0 || at == opening)) {
        inString = !inString;
        if (!inString && depth == 0) {
          return at + 1;
        }
      } else if (!inString) {
        if (depth == 0 && " \t\r\n,;&}])\"".indexOf(c) >= 0) {
          return at;
        }
        depth += nesting(c);
      }
    }
    return text.length();
  }

  private static int afterScheme(String text, int from) {
    return text.startsWith("Bearer ", from) || text.startsWith("Basic ", from)
        ? text.indexOf(' ', from) + 1
        : from;
  }

  private static int nesting(char c) {
    return switch (c) {
      case '{', '[' -> 1;
      case '}', ']' -> -1;
      default -> 0;
    };
  }
}
