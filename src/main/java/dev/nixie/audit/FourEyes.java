package dev.nixie.audit;

import static java.util.stream.Collectors.joining;

import dev.nixie.db.Database;
import dev.nixie.letter.Totals;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The team's rule that a large plan needs a second login's approval. `nixie.append` enforces it.
public record FourEyes(AuditLog log, Database database) {
  /// A plan above either needs approval. Null is no limit. Amounts of all currencies are added up.
  public record Rule(@Nullable Integer count, @Nullable BigDecimal amount) {
    public boolean binds(int letters, Totals amounts) {
      return (count != null && letters > count)
          || (amount != null
              && amounts.byUnit().values().stream()
                      .map(BigDecimal::abs)
                      .reduce(BigDecimal.ZERO, BigDecimal::add)
                      .compareTo(amount)
                  > 0);
    }

    @Override
    public String toString() {
      String limits =
          Stream.of(
                  count == null ? "" : Words.letters(count),
                  amount == null ? "" : "an amount of " + amount.toPlainString())
              .filter(part -> !part.isEmpty())
              .collect(joining(" or "));
      return limits.isEmpty()
          ? "No plan needs a second login's approval."
          : "A plan above " + limits + " needs a second login's approval.";
    }
  }

  public Rule rule() {
    return database
        .query(
            "select max_count, max_amount from nixie.rule",
            row -> new Rule(row.getObject(1, Integer.class), row.getBigDecimal(2)))
        .getFirst();
  }

  /// Only the log's owner may.
  public void set(Rule rule, String note) {
    if (!log.reader().isOwner()) {
      throw new Problem(
          "Only the owner of the audit log may change this rule, so nothing was changed.");
    } else if ((rule.count() != null && rule.count() < 0)
        || (rule.amount() != null && rule.amount().signum() < 0)) {
      throw new Problem("A limit cannot be negative, so nothing was changed.");
    }
    log.write(
        "select seq, encode(hash, 'hex') from nixie.set_rule(?, ?::int, ?::numeric)",
        _ -> true,
        Body.here("", "").noting(note).with(Map.of(Line.SUMMARY, rule.toString())).toJson(),
        rule.count(),
        rule.amount());
  }

  /// Approves exactly these letters of a run.
  public void approve(Body body, long run, List<String> letters) {
    log.write(
        "select seq, encode(hash, 'hex') from nixie.approve(?, ?, ?)",
        _ -> true,
        body.toJson(),
        run,
        letters.toArray(String[]::new));
  }
}
