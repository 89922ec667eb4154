package dev.nixie.letter;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// An exact amount in one currency or unit.
public record Money(String unit, BigDecimal value) {
  private static final Pattern SPELLED =
      Pattern.compile(
          "([^\\d\\s:-]{0,12})[:\\s]?(-?\\d{1,40}(?:\\.\\d{1,20})?)\\s?([^\\d\\s.,]{0,12})");

  /// Reads an amount as the log has it, where its source's own pattern is not at hand.
  public static Optional<Money> parse(String text) {
    Matcher parts = SPELLED.matcher(text);
    return parts.matches()
        ? Optional.of(new Money(parts.group(1) + parts.group(3), new BigDecimal(parts.group(2))))
        : Optional.empty();
  }

  /// `CREDIT 1,200.50`: never rounded, and with two decimals at least.
  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s %,." + Math.max(2, value.scale()) + "f", unit, value)
        .strip();
  }
}
