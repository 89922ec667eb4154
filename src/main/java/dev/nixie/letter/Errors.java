package dev.nixie.letter;

import dev.nixie.wording.Words;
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
          "(?!(?<=returned |status |HTTP |code )[45]\\d\\d\\b)(?<![\\w@-])(?=[\\w.:/-]*[\\d@]|[a-f]{8,}\\b)\\w(?:[\\w.:/@-]*\\w)?");

  /// An upper-case code such as `E42` or `HTTP_503`, which is a reason as it stands.
  private static final Pattern CODE = Pattern.compile("[A-Z][A-Z0-9_.]{0,59}|\\d{1,4}");

  private Errors() {}

  /// The first line, with `#` for each id and number, so that those do not split a group.
  public static String normalised(String error) {
    String line = Words.clipped(error, MAX_READ).strip().lines().findFirst().orElse("");
    if (CODE.matcher(line).matches()) {
      return line;
    }
    return Words.clipped(
        PARTICULAR.matcher(QUOTED.matcher(line).replaceAll("…")).replaceAll("#"), MAX_REASON);
  }
}
