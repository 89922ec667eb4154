package dev.nixie.letter;

import java.math.BigDecimal;
import java.util.Locale;

/// An exact amount in one currency or unit.
public record Money(String unit, BigDecimal value) {
  /// `CREDIT 1,200.50`: never rounded, and with two decimals at least.
  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%s %,." + Math.max(2, value.scale()) + "f", unit, value)
        .strip();
  }
}
