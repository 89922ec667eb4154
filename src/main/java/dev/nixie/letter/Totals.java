package dev.nixie.letter;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Sums of money, kept apart by unit.
public record Totals(SortedMap<String, BigDecimal> byUnit) {
  public static final Totals NONE = new Totals(Collections.emptySortedMap());

  public Totals plus(@Nullable Money money) {
    if (money == null) {
      return this;
    }
    var sums = new TreeMap<>(byUnit);
    sums.merge(money.unit(), money.value(), BigDecimal::add);
    return new Totals(Collections.unmodifiableSortedMap(sums));
  }

  public Totals plusAll(Totals other) {
    Totals all = this;
    for (Map.Entry<String, BigDecimal> sum : other.byUnit.entrySet()) {
      all = all.plus(new Money(sum.getKey(), sum.getValue()));
    }
    return all;
  }

  @Override
  public String toString() {
    return byUnit.entrySet().stream()
        .map(sum -> new Money(sum.getKey(), sum.getValue()).toString())
        .collect(joining(" + "));
  }
}
