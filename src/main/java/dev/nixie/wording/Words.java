package dev.nixie.wording;

import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/// Counts and lists.
public final class Words {
  private static final Pattern PACKAGE = Pattern.compile("^(?:[a-z][a-z0-9_]*+\\.){1,12}(?=[A-Z])");

  private Words() {}

  public static String number(long n) {
    return String.format(Locale.ROOT, "%,d", n);
  }

  /// Negative unless the text is 1 to 18 digits.
  public static long wholeNumber(String text) {
    long number = text.isEmpty() || text.length() > 18 ? -1 : 0;
    for (int at = 0; at < text.length() && number >= 0; at++) {
      char digit = text.charAt(at);
      number = digit < '0' || digit > '9' ? -1 : number * 10 + (digit - '0');
    }
    return number;
  }

  /// `1 letter`, `1,200 letters`.
  public static String count(long n, String noun) {
    return number(n) + " " + noun + (n == 1 ? "" : "s");
  }

  /// `100%` and `0%` only where they are exact.
  public static String percent(double share) {
    return (share <= 0 ? 0 : share >= 1 ? 100 : Math.clamp(Math.round(share * 100), 1, 99)) + "%";
  }

  public static String letters(long n) {
    return count(n, "letter");
  }

  /// The parts that are not empty, with a dot between them.
  public static String dotted(String... parts) {
    String all = "";
    for (String part : parts) {
      all = all.isEmpty() || part.isEmpty() ? all.concat(part) : all + " · " + part;
    }
    return all;
  }

  /// `a`, `a and b`, `a, b and c`.
  public static String list(List<String> items) {
    return items.size() < 2
        ? String.join("", items)
        : String.join(", ", items.subList(0, items.size() - 1)) + " and " + items.getLast();
  }

  /// A reason without the package of the Java class that it begins with.
  public static String unqualified(String reason) {
    return PACKAGE.matcher(reason).replaceFirst("");
  }

  /// An enum constant as people type it: `DIED_AGAIN` is `died-again`.
  public static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public static String capitalised(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  /// At most `length` characters, the last being an ellipsis where some were dropped.
  public static String clipped(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length - 1) + "…";
  }

  /// Spells out control and direction characters, which could steer a terminal or make one id look
  /// like another. The escapes are JSON's, so a line of JSON keeps its value.
  public static String visible(String text) {
    int plain = 0;
    while (plain < text.length() && !isHidden(text.charAt(plain))) {
      plain++;
    }
    if (plain == text.length()) {
      return text;
    }
    var out = new StringBuilder();
    text.chars()
        .forEach(c -> {
          if (isHidden(c)) {
            out.append("\\u").append(HexFormat.of().toHexDigits((char) c));
          } else {
            out.append((char) c);
          }
        });
    return out.toString();
  }

  private static boolean isHidden(int c) {
    return Character.isISOControl(c) || (c > 0x7f && Character.getType(c) == Character.FORMAT);
  }
}
