package dev.nixie.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Mask;
import dev.nixie.letter.Money;
import dev.nixie.letter.Totals;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Gatherers;

/// The decisions of a period as rows for finance, with totals by action and currency.
public final class FinanceRows {
  public static final List<String> HEADINGS =
      List.of(
          "time (UTC)",
          "action",
          "source",
          "event id",
          "customer",
          "kind",
          "amount",
          "currency",
          "reference",
          "person",
          "reopenings",
          "outcome",
          "note");

  private FinanceRows() {}

  /// References, reopenings and outcomes are as of now, whatever the period. A total leaves out
  /// what was reopened, died again or was not sent, so that no amount counts twice.
  public static List<List<String>> of(AuditReader log, AuditFilter filter, Mask mask) {
    var decisions = new ArrayList<Line>();
    log.forEach(
        filter,
        line ->
            line.decision()
                .filter(action ->
                    line.item() != null
                        && (action != Action.REFERENCE || !filter.action().isEmpty()))
                .ifPresent(_ -> decisions.add(line)));
    var rows = new ArrayList<List<String>>();
    var totals = new TreeMap<String, Totals>();
    decisions.stream()
        .gather(Gatherers.windowFixed(2_000))
        .forEach(page -> {
          var histories = new HashMap<String, Map<String, List<Line>>>();
          page.stream()
              .collect(
                  groupingBy(
                      line -> line.body().identity(),
                      mapping(line -> requireNonNull(line.item()).letter(), toSet())))
              .forEach((identity, ids) -> histories.put(identity, log.histories(identity, ids)));
          for (Line line : page) {
            Item item = requireNonNull(line.item());
            List<Line> history =
                requireNonNull(histories.get(line.body().identity()))
                    .getOrDefault(item.letter(), List.of(line));
            String state = outcome(line, history);
            totals.merge(
                line.action(),
                Set.of("reopened", Line.DIED_AGAIN, Line.NOT_SENT).contains(state)
                    ? Totals.NONE
                    : Sum.of(item).amounts(),
                Totals::plusAll);
            rows.add(row(line, item, history, state, mask));
          }
        });
    totals.forEach((action, sums) ->
        sums.byUnit()
            .forEach((unit, sum) ->
                rows.add(
                    List.of(
                        "total",
                        action,
                        "",
                        "",
                        "",
                        "",
                        sum.toPlainString(),
                        unit,
                        "",
                        "",
                        "",
                        "",
                        ""))));
    return rows;
  }

  /// What became of this decision, and not of a later one.
  private static String outcome(Line decision, List<Line> history) {
    String outcome = Words.name(requireNonNull(decision.item()).state());
    for (Line later : history.stream().filter(one -> one.seq() > decision.seq()).toList()) {
      Stored state = requireNonNull(later.item()).state();
      if (later.action().equals(Line.PUT_BACK)) {
        return "open";
      } else if (isFailedReopen(later, history)) {
        return outcome;
      } else if (later.decision().filter(action -> !action.isOnlyLogged()).isPresent()) {
        return later.decision().equals(Optional.of(Action.REOPEN)) ? "reopened" : outcome;
      } else if (state == Stored.OPEN || state == Stored.RETURNED) {
        return later.action().equals(Line.DIED_AGAIN) ? Line.DIED_AGAIN : Line.NOT_SENT;
      }
      outcome = Words.name(state);
    }
    return outcome;
  }

  /// Its letter was not put back, and so is still closed.
  private static boolean isFailedReopen(Line line, List<Line> history) {
    return line.decision().equals(Optional.of(Action.REOPEN))
        && requireNonNull(line.item()).state() == Stored.INTENT
        && requireNonNull(history.getLast().item()).state().isClosed();
  }

  private static List<String> row(
      Line line, Item item, List<Line> history, String outcome, Mask mask) {
    Facts facts = mask.facts(item.detail().facts());
    Optional<Money> money = Money.parse(facts.amount());
    String ref =
        history.stream()
            .dropWhile(one -> one.seq() <= line.seq())
            .takeWhile(one -> one.decision().equals(Optional.of(Action.REFERENCE)))
            .map(one -> one.body().ref())
            .reduce(line.body().ref(), (_, later) -> later);
    return List.of(
        Times.full(line.at()).replace(" UTC", ""),
        line.action(),
        line.body().source(),
        facts.key().isEmpty() ? item.letter() : facts.key(),
        facts.recipient(),
        facts.kind(),
        money.map(one -> one.value().toPlainString()).orElse(facts.amount()),
        money.map(Money::unit).orElse(""),
        ref,
        line.user(),
        Long.toString(
            history.stream()
                .filter(one -> one.decision().equals(Optional.of(Action.REOPEN)))
                .count()),
        outcome,
        line.body().note());
  }
}
