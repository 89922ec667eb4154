package dev.nixie.recovery;

import dev.nixie.audit.RunState;
import dev.nixie.letter.Action;
import dev.nixie.letter.Totals;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.recovery.pace.Pacer;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;

/// What has become of a run's letters since it was begun or resumed.
final class Score {
  private final Consumer<Outcome> listener;
  private final Map<Outcome.Kind, Integer> counts = new EnumMap<>(Outcome.Kind.class);
  private final Map<String, Integer> refusals = new LinkedHashMap<>();
  private volatile String gauge = "{}";
  private Totals amounts = Totals.NONE;
  private int leftOut;
  private int added;

  /// @param listener told of each letter that is counted or left out
  Score(Consumer<Outcome> listener) {
    this.listener = listener;
  }

  /// Takes in a plan's amounts and the letters that it left out.
  Plan admit(Plan plan) {
    amounts = amounts.plusAll(plan.amounts());
    plan.leftOut().forEach(listener);
    leftOut += plan.leftOut().size();
    return plan;
  }

  /// Takes in letters that arrived after the run had begun.
  void extend(Plan more) {
    added += admit(more).going().size();
  }

  void count(Outcome outcome) {
    counts.merge(outcome.kind(), 1, Integer::sum);
    if (outcome.kind() == Outcome.Kind.REFUSED) {
      Gauge.count(refusals, outcome.why());
    }
    listener.accept(outcome);
  }

  /// All the run's letters, those of its earlier holders too.
  int total(Start start) {
    return start.before().total() + added;
  }

  /// Of the plans that it has taken in.
  Totals amounts() {
    return amounts;
  }

  int untried(Start start) {
    return start.rows().size() + added - counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  /// That of the last [#progress], as JSON. Any thread may ask.
  String gauge() {
    return gauge;
  }

  Run.Progress progress(Start start, Pace pace) {
    Pacer pacer = start.pacer();
    Gauge now = pacer.gauge(pace, refusals);
    gauge = now.toJson();
    Tally before = start.before();
    int waiting = before.done() + of(Outcome.Kind.DONE) - pacer.confirmed() - pacer.died();
    return new Run.Progress(
        start.lease().run(),
        start.request().action(),
        pacer.canConfirm(),
        new Tally(
            total(start),
            pacer.confirmed(),
            waiting,
            pacer.died(),
            before.inDoubt() + of(Outcome.Kind.IN_DOUBT),
            now.refused()),
        now);
  }

  Report report(Start start, Ending ending) {
    return new Report(
        start.lease().run(),
        ending.state(),
        start.request().action(),
        of(Outcome.Kind.DONE),
        of(Outcome.Kind.REFUSED) + leftOut,
        of(Outcome.Kind.IN_DOUBT),
        untried(start),
        ending.why(),
        ending.broken());
  }

  /// Where no letter was left to begin a run with.
  Report withoutRun(Action action) {
    return new Report(0, RunState.DONE, action, 0, leftOut, 0, 0, "", false);
  }

  private int of(Outcome.Kind kind) {
    return counts.getOrDefault(kind, 0);
  }
}
