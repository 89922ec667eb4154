package dev.nixie.triage;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Gives each distinct [Shape] a number. For the one thread that adds rows.
final class Shapes {
  /// Every view works through all the shapes, and nobody can read more groups than this.
  static final int MAX_REASONS = 20_000;

  static final int MAX_SHAPES = 200_000;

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
      Map<String, Amount> amounts,
      Map<List<Object>, Spelling> spellings,
      Map<String, ReasonClass> classes) {}

  private final List<Shape> all = new ArrayList<>();
  private final Map<Origin, Known> byOrigin = new HashMap<>();

  List<Shape> all() {
    return all;
  }

  Coded code(Origin origin, Facts facts) {
    Known known =
        byOrigin.computeIfAbsent(
            origin, _ -> new Known(new HashMap<>(), new HashMap<>(), new HashMap<>()));
    Amount amount = known.amounts().get(facts.amount());
    if (amount == null) {
      amount = read(origin, known, facts.amount());
    }
    var key = new Key(facts.reasonOrNone(), facts.kind(), facts.attempts());
    Integer number = amount.spelling().shapes.get(key);
    return new Coded(
        number == null ? add(origin, known, key, amount.spelling()) : number, amount.steps());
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

  private int add(Origin origin, Known known, Key key, Spelling spelling) {
    if (known.classes().size() == MAX_REASONS && !known.classes().containsKey(key.reason())) {
      throw tooMany(origin, MAX_REASONS, "different reasons", "its reason");
    } else if (all.size() == MAX_SHAPES) {
      throw tooMany(
          origin, MAX_SHAPES, "combinations of reason, kind, attempts and unit", "one of those");
    }
    ReasonClass type = known.classes().computeIfAbsent(key.reason(), origin.reasons()::classOf);
    spelling.shapes.put(key, all.size());
    all.add(
        new Shape(
            origin,
            key.reason(),
            type,
            key.kind(),
            key.attempts(),
            spelling.step,
            spelling.prefix));
    return all.size() - 1;
  }

  private static Problem tooMany(Origin origin, int limit, String what, String suspect) {
    return new Problem(
        "%s has more than %s %s, which is Nixie's limit. Most likely %s is read from a field that holds ids. A table can name such text as `read.error`, which takes the ids out."
            .formatted(origin.name(), Words.number(limit), what, suspect));
  }
}
