package dev.nixie.triage;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Gives each distinct [Shape] a number. For the one thread that adds rows.
final class Shapes {
  /// Every view works through all the shapes, and nobody can read more groups than this. A source's
  /// further reasons share one group for each class.
  private static final int MAX_REASONS = 10_000;

  private static final int MAX_SHAPES = 200_000;

  private static final int MAX_AMOUNTS = 50_000;

  /// A letter's shape, and its amount in that shape's steps.
  record Coded(int shape, long steps) {}

  /// How an amount is spelled, as in [Shape]. There are few, and each exists once.
  private static final class Spelling {
    private final @Nullable Money step;
    private final @Nullable String prefix;
    private final Map<Key, Integer> shapes = new HashMap<>();

    Spelling(@Nullable Money step, @Nullable String prefix) {
      this.step = step;
      this.prefix = prefix;
    }
  }

  private record Amount(Spelling spelling, long steps) {}

  /// Written out, since a record's own methods are slow until they have been optimised.
  private record Key(String reason, String kind, int attempts) {
    @Override
    public int hashCode() {
      return (reason.hashCode() * 31 + kind.hashCode()) * 31 + attempts;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && attempts == that.attempts
          && reason.equals(that.reason)
          && kind.equals(that.kind);
    }
  }

  /// What is known of one source. Amounts repeat, and reading one costs as much as the rest of a
  /// row.
  private record Known(
      Map<String, Amount> amounts, Map<List<Object>, Spelling> spellings, Set<String> reasons) {}

  private final List<Shape> all = new ArrayList<>();
  private final Map<Origin, Known> byOrigin = new HashMap<>();

  List<Shape> all() {
    return all;
  }

  Coded code(Origin origin, Facts facts) {
    Known known =
        byOrigin.computeIfAbsent(
            origin, _ -> new Known(new HashMap<>(), new HashMap<>(), new HashSet<>()));
    Amount amount = known.amounts().get(facts.amount());
    if (amount == null) {
      amount = read(origin, known, facts.amount());
    }
    var key = new Key(facts.reasonOrNone(), facts.kind(), facts.attempts());
    Integer number = amount.spelling().shapes.get(key);
    return new Coded(
        number == null ? number(origin, known, key, amount.spelling()) : number, amount.steps());
  }

  private static Amount read(Origin origin, Known known, String text) {
    Money step = origin.rules().money(text);
    long steps = 1;
    String prefix = null;
    // An amount too long for a `long` is one step of its own size, so that sums stay exact.
    if (step != null && step.value().precision() <= 18) {
      String digits = step.value().toString();
      if (text.endsWith(digits)) {
        prefix = text.substring(0, text.length() - digits.length());
      }
      steps = step.value().unscaledValue().longValue();
      step = new Money(step.unit(), step.value().ulp());
    }
    var spelling = new Spelling(step, prefix);
    var amount =
        new Amount(
            known.spellings().computeIfAbsent(Arrays.asList(step, prefix), _ -> spelling), steps);
    if (known.amounts().size() == MAX_AMOUNTS) {
      known.amounts().clear();
    }
    known.amounts().put(text, amount);
    return amount;
  }

  private int number(Origin origin, Known known, Key own, Spelling spelling) {
    boolean folded =
        Reasons.isFurther(own.reason())
            || (known.reasons().size() == MAX_REASONS && !known.reasons().contains(own.reason()));
    ReasonClass type = origin.reasons().classOf(own.reason());
    if (!folded) {
      known.reasons().add(own.reason());
    }
    return spelling.shapes.computeIfAbsent(
        folded ? new Key(Reasons.further(type), own.kind(), own.attempts()) : own,
        key -> {
          if (all.size() == MAX_SHAPES) {
            throw new Problem(
                "%s has more than %s combinations of reason, kind, attempts and unit, which is Nixie's limit. Check that the profile reads none of those from a field that holds ids."
                    .formatted(origin.name(), Words.number(MAX_SHAPES)));
          }
          all.add(
              new Shape(
                  origin,
                  key.reason(),
                  type,
                  key.kind(),
                  key.attempts(),
                  spelling.step,
                  spelling.prefix,
                  folded));
          return all.size() - 1;
        });
  }
}
