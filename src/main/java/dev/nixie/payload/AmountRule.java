package dev.nixie.payload;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Money;
import dev.nixie.settings.Setting;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// Where a payload holds its amount, and how that is spelled.
public final class AmountRule {
  /// Longer text is no amount, and parsing it would take quadratic time.
  private static final int MAX_LENGTH = 64;

  private final JsonPointer at;
  private final Pattern pattern;
  private final boolean hasUnit;
  private final String example;

  AmountRule(Setting amount) {
    amount.only("at", "pattern", "example");
    this.at = PayloadRules.pointer(amount.get("at"));
    this.example = amount.get("example").text("");
    Setting spelling = amount.get("pattern");
    try {
      this.pattern = Pattern.compile(spelling.text("(?<value>-?\\d+(\\.\\d+)?)"));
    } catch (PatternSyntaxException e) {
      throw spelling.problem("this is not a regular expression: " + e.getDescription() + ".");
    }
    if (!pattern.namedGroups().containsKey("value")) {
      throw spelling.problem("the pattern needs a group (?<value>…), and may have (?<unit>…).");
    }
    this.hasUnit = pattern.namedGroups().containsKey("unit");
  }

  JsonPointer at() {
    return at;
  }

  @Nullable Money parse(String text) {
    Matcher match = pattern.matcher(text);
    if (text.length() > MAX_LENGTH || !match.matches() || match.group("value") == null) {
      return null;
    }
    try {
      String unit = hasUnit ? requireNonNullElse(match.group("unit"), "") : "";
      return new Money(unit, new BigDecimal(match.group("value")));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  String complaint() {
    return at
        + (example.isEmpty()
            ? " must match " + pattern + "."
            : " must be an amount such as \"" + example + "\".");
  }
}
