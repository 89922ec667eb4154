package dev.nixie.console;

import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.letter.Action;
import dev.nixie.recovery.FrozenPlan;
import dev.nixie.recovery.Ledger;
import dev.nixie.recovery.Tally;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Optional;

/// One run, in the words that both front ends use.
///
/// @param upstream for a revive from a queue, how much its source queues hold now
public record RunView(
    RunRecord record,
    Tally tally,
    Gauge gauge,
    List<Ledger.Point> points,
    List<Line> events,
    String upstream) {
  public Action action() {
    return FrozenPlan.action(record.first());
  }

  /// Whether its sources can prove that a letter was applied.
  public boolean confirms() {
    return Boolean.parseBoolean(record.first().body().about("confirms"));
  }

  /// Its tally, as a sentence.
  public String counts() {
    return tally.sentence(action(), confirms());
  }

  public String title() {
    int arrived = tally.total() - FrozenPlan.count(record.first());
    return record.first().body().about(Line.SUMMARY)
        + (arrived > 0 && !record.isAutopilot()
            ? ", and " + Words.number(arrived) + " that came later"
            : "");
  }

  /// What its letters are worth, with those that came later.
  public String amounts() {
    return events.stream()
        .map(line -> line.body().about(FrozenPlan.AMOUNTS_SO_FAR))
        .filter(sum -> !sum.isEmpty())
        .reduce(record.first().body().about("amounts"), (_, later) -> later);
  }

  /// Why it stands still, and what can be done. Empty for a live run, and for one that is done.
  public String standstill() {
    Line last = record.last();
    return switch (record.state()) {
      case RUNNING ->
          record.isSilent()
              ? "Nothing has been heard from %s for %s. Take it over, or stop it."
                  .formatted(record.holder(), Times.span(record.quiet()))
              : "";
      case HALTED -> last.body().note() + " Find the cause. Resuming begins with a new trial.";
      case WAITING -> last.body().note();
      case PAUSED, STOPPED ->
          record.isHeld()
              ? clearance()
                  .map(line -> line.sentence() + " It can be resumed.")
                  .orElse(
                      (last.body().note()
                              + " "
                              + record.first().body().about("hazards").replace('\n', ' '))
                          .strip())
              : last.sentence();
      case DONE -> "";
    };
  }

  /// The approval or override that lets it go.
  public Optional<Line> clearance() {
    return events.stream().filter(Line::isClearance).findFirst();
  }

  /// `Trial of 5 passed`, or nothing.
  public String trial() {
    if (gauge.trial() == 0) {
      return "";
    }
    return "Trial of "
        + gauge.trial()
        + (gauge.inTrial()
            ? ""
            : Pace.parse(record.pace()).goAhead()
                ? " ended by a go-ahead"
                : confirms() ? " confirmed" : " has not come back");
  }

  /// `50 at a time, so that live traffic keeps flowing`.
  public String limit() {
    Pace pace = Pace.parse(record.pace());
    return pace.allAtOnce() || pace.outstanding() > 0 || gauge.limit() == 0
        ? Words.capitalised(pace.label())
        : Words.dotted(
            Words.number(gauge.limit()) + " at a time, so that live traffic keeps flowing",
            pace.rate().isEmpty() ? "" : "at most " + pace.rate() + " a second");
  }

  /// How far the halt protects a run at this pace.
  public String halting() {
    return Pace.parse(record.pace()).allAtOnce()
        ? "all may be sent before a death can halt it"
        : "halts if they start dying again";
  }

  /// The estimate and the destination's backlog, for a live run. An empty dead-letter queue is not
  /// recovery, so a source queue's depth is shown afterwards too.
  public String outlook() {
    return !record.isLive() || record.isAutopilot()
        ? upstream
        : Words.capitalised(
            Words.dotted(
                gauge.estimate(tally.left()),
                gauge.backlog() < 0 || !upstream.isEmpty()
                    ? upstream
                    : Words.number(gauge.backlog()) + " waiting at the destination"));
  }
}
