package dev.nixie.console;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.FourEyes;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunState;
import dev.nixie.letter.Action;
import dev.nixie.letter.ReasonClass;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.Tally;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Policy;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/// An autopilot's cycle. Each step is an entry: detected, decided, acted and verified.
final class Sorties {
  /// Outcomes are awaited this long where the source has no time to die.
  private static final Duration VERIFY_WITHIN = Duration.ofMinutes(1);

  private final Console console;
  private final AuditLog log;
  private final Origin origin;
  private final Policy policy;
  private final Lease lease;
  private final Consumer<String> say;
  private final BooleanSupplier off;

  private Instant restsUntil;
  private Instant browseDue = Instant.EPOCH;
  private long unverified;
  private Instant verifyBy = Instant.EPOCH;

  /// A situation that it could do nothing about is logged once.
  private String lastIdle = "";

  Sorties(
      Console console,
      AuditLog log,
      Origin origin,
      Policy policy,
      Lease lease,
      Consumer<String> say,
      BooleanSupplier off) {
    this.console = console;
    this.log = log;
    this.origin = origin;
    this.policy = policy;
    this.lease = lease;
    this.say = say;
    this.off = off;
    // A restart does not end the cooldown. Both times are the database's.
    Instant opened = log.runs().get(lease.run()).first().at();
    var acted =
        new AuditFilter(
            List.of(origin.source().identity()), List.of(), "", Line.ACTED, "", null, null);
    this.restsUntil =
        log.reader().page(acted, null, true, 1).stream()
            .map(line ->
                Instant.now().plus(policy.cooldown()).minus(Duration.between(line.at(), opened)))
            .findFirst()
            .orElse(Instant.EPOCH);
  }

  void tick() {
    // Part of a scan would give a wrong count, and need not hold the oldest letters.
    if (!console.isScanned(origin)
        || (unverified != 0 && !verify())
        || Instant.now().isBefore(restsUntil)) {
      return;
    }
    // A queue shows only what has been read, so new messages are read once in each cooldown.
    if (Instant.now().isAfter(browseDue)
        && console.containment().thrown().isEmpty()
        && origin
            .source()
            .browser()
            .filter(queue -> queue.sight().unread() >= policy.threshold())
            .isPresent()) {
      browseDue = Instant.now().plus(policy.cooldown());
      console.queues().browse(origin.name(), _ -> !off.getAsBoolean());
    }
    Matches waiting =
        console
            .board()
            .select(
                Selection.UNHANDLED
                    .inSource(origin.name())
                    .inClass(ReasonClass.TRANSIENT)
                    .inStates(Set.of(State.OPEN, State.DIED_AGAIN)));
    int count = waiting.count();
    if (count < policy.threshold()) {
      return;
    }
    Optional<Line> contained = console.containment().thrown();
    if (contained.isPresent()) {
      standBy(count, "Do nothing. " + contained.get().sentence(), contained.get().seq());
      return;
    }
    restsUntil = Instant.now().plus(policy.cooldown());

    Request request =
        Request.of(Action.REVIVE)
            .withExtent(policy.limit(), null)
            .unattended()
            .withNote("Autopilot, run " + lease.run());
    Plan plan = console.plan(request, waiting.sorted(Sort.OLDEST_FIRST), () -> true);
    if (plan.going().isEmpty()) {
      standBy(count, "No lever. " + plan.leftOutByCause().firstEntry().getKey(), count);
      return;
    }
    FourEyes.Rule rule = log.fourEyes().rule();
    if (rule.binds(plan.going().size(), plan.amounts())) {
      standBy(count, "No lever. " + rule + " A person must revive these.", count);
    } else {
      act(count, plan);
    }
  }

  private void act(int count, Plan plan) {
    lastIdle = "";
    record(Line.DETECTED, detection(count));
    record(
        Line.DECIDED,
        Words.dotted(
                "Revive the oldest " + Words.number(plan.going().size()), plan.amounts().toString())
            + ".");
    var refusals = new ArrayList<String>();
    Run run = console.run(plan, outcome -> refusals.add(outcome.why()));
    Report report =
        run.watchedBy(
                _ -> {
                  if (off.getAsBoolean() || console.containment().thrown().isPresent()) {
                    run.stop();
                  }
                })
            .execute();
    if (!report.state().isOver() && report.state() != RunState.RUNNING) {
      console.runs().steering().stop(report.run(), "An autopilot asks nobody for a go-ahead.");
    }
    restsUntil = Instant.now().plus(policy.cooldown());
    if (report.done() + report.inDoubt() == 0) {
      record(
          Line.DECIDED,
          ("No lever. " + (report.failure().isEmpty() ? refusals.getLast() : report.failure()))
              .strip());
      return;
    }
    record(
        Line.ACTED,
        ("Run "
                + report.run()
                + ": "
                + Words.letters(report.done())
                + " revived. "
                + report.failure())
            .strip());
    unverified = report.run();
    verifyBy = Instant.now().plus(requireNonNullElse(origin.policy().timeToDie(), VERIFY_WITHIN));
  }

  /// Returns whether the last run's outcomes are known, or have been waited for long enough.
  private boolean verify() {
    Tally tally = console.runs().view(console.runs().get(unverified)).tally();
    if (tally.waiting() > 0 && Instant.now().isBefore(verifyBy)) {
      return false;
    }
    record(
        Line.VERIFIED,
        "Run " + unverified + ": " + tally.sentence(Action.REVIVE, origin.canConfirm()) + ".");
    unverified = 0;
    return true;
  }

  /// @param situation with the decision, tells this one from the last
  private void standBy(int count, String decision, long situation) {
    if (!lastIdle.equals(situation + decision)) {
      record(Line.DETECTED, detection(count));
      record(Line.DECIDED, decision);
      lastIdle = situation + decision;
    }
  }

  private String detection(int count) {
    return Words.count(count, "transient letter")
        + " open, at a threshold of "
        + policy.threshold()
        + ".";
  }

  /// Under the lease, so that an autopilot that has been stopped decides nothing more.
  private void record(String step, String text) {
    log.append(
        step,
        Body.here(origin.name(), origin.source().identity()).noting(text),
        lease,
        List.of(),
        List.of());
    say.accept(step + ": " + text);
  }
}
