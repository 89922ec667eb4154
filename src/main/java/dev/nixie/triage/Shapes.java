package dev.nixie.triage;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives each distinct [Shape] a number. For the one thread that adds rows.
final class Shapes {
  /// A letter's shape, and its amount in that shape's steps.
  record Coded(Origin origin, Facts facts, int shape, long steps) {}

  private final Map<Shape, Integer> numbers = new HashMap<>();
  private final List<Shape> all = new ArrayList<>();

  /// Amounts repeat, and reading one costs as much as the rest of a row.
  private final @Nullable Coded[] recent = new Coded[1 << 12];

  private final Map<String, Map<String, ReasonClass>> classes = new HashMap<>();

  List<Shape> all() {
    return all;
  }

  Coded code(Origin origin, Facts facts) {
    int hash =
        (facts.reason().hashCode() * 31 + facts.kind().hashCode()) * 31 + facts.amount().hashCode();
    int at = (hash + facts.attempts()) & (recent.length - 1);
    Coded known = recent[at];
    if (known == null || !known.origin().equals(origin) || !isAlike(known.facts(), facts)) {
      known = workOut(origin, facts);
      recent[at] = known;
    }
    return known;
  }

  private static boolean isAlike(Facts one, Facts other) {
    return one.attempts() == other.attempts()
        && one.amount().equals(other.amount())
        && one.reason().equals(other.reason())
        && one.kind().equals(other.kind());
  }

  private Coded workOut(Origin origin, Facts facts) {
    Money step = origin.rules().money(facts.amount());
    long steps = 1;
    String prefix = null;
    // An amount too long for a `long` is one step of its own size, so that sums stay exact.
    if (step != null && step.value().precision() <= 18) {
      String digits = step.value().toString();
      if (facts.amount().endsWith(digits)) {
        prefix = facts.amount().substring(0, facts.amount().length() - digits.length());
      }
      steps = step.value().unscaledValue().longValue();
      step = new Money(step.unit(), step.value().ulp());
    }
    String reason = facts.reasonOrNone();
    ReasonClass type =
        classes
            .computeIfAbsent(origin.name(), _ -> new HashMap<>())
            .computeIfAbsent(reason, origin.reasons()::classOf);
    int number =
        numbers.computeIfAbsent(
            new Shape(origin, reason, type, facts.kind(), facts.attempts(), step, prefix),
            shape -> {
              all.add(shape);
              return all.size() - 1;
            });
    return new Coded(origin, facts, number, steps);
  }
}
