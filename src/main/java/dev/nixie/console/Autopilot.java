package dev.nixie.console;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.Stored;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.LeaseKeeper;
import dev.nixie.recovery.Sightings;
import dev.nixie.recovery.Waits;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Policy;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/// Revives one source's transient letters by itself, a few at a time. It is a run in the log, so
/// there is one per source, and any operator can stop it. A [Watch] must keep the board fresh.
public final class Autopilot {
  private static final Duration TICK = Duration.ofMillis(500);

  private final Console console;
  private final AuditLog log;
  private final Origin origin;
  private final Lease lease;
  private final Sorties sorties;
  private final Consumer<String> say;
  private final CountDownLatch off = new CountDownLatch(1);
  private final Set<String> escalated = new HashSet<>();

  /// Takes the source's one place, which a silent autopilot loses.
  ///
  /// @param say told of each step, on the autopilot's thread
  Autopilot(Console console, AuditLog log, Origin origin, Policy policy, Consumer<String> say) {
    this.console = console;
    this.log = log;
    this.origin = origin;
    this.say = line -> say.accept(origin.name() + ": " + line);
    String identity = origin.source().identity();
    for (RunRecord other : console.runs().list()) {
      if (other.isAutopilot()
          && !other.state().isOver()
          && other.first().body().identity().equals(identity)) {
        if (other.isLive()) {
          throw new Problem(
              "%s already has an autopilot: run %d, of %s. Stop that first."
                  .formatted(origin.name(), other.id(), other.holder()));
        }
        console
            .runs()
            .steering()
            .stop(other.id(), "It went silent, and another autopilot takes its place.");
      }
    }
    String rule =
        "From %s on, it revives the oldest %s, then rests %s."
            .formatted(
                Words.count(policy.threshold(), "transient letter"),
                Words.number(policy.limit()),
                Times.span(policy.cooldown()));
    Body body =
        Body.here(origin.name(), identity)
            .noting(rule)
            .with(Map.of(Line.SUMMARY, "Autopilot for " + origin.name(), "subject", origin.name()));
    lease = log.runs().open(Line.AUTOPILOT, body, "{}", identity, List.of());
    sorties = new Sorties(console, log, origin, policy, lease, this.say, () -> off.getCount() == 0);
    this.say.accept("autopilot is on, as run " + lease.run() + ". " + rule);
  }

  /// Returns once it has been switched off here, or stopped by anyone.
  public void fly() {
    try (var keeper = new LeaseKeeper(log.runs(), lease, "{}", () -> "{}")) {
      String trouble = "";
      while (!keeper.isLost() && !Waits.on(off, TICK)) {
        try {
          escalate();
          sorties.tick();
          trouble = "";
        } catch (Problem e) {
          if (!trouble.equals(Problem.describe(e)) && !(e instanceof Lease.Lost)) {
            trouble = Problem.describe(e);
            say.accept(trouble);
          }
        }
      }
    } finally {
      land();
    }
  }

  /// Any thread may call it.
  public void switchOff() {
    off.countDown();
  }

  private void land() {
    try {
      RunRecord run = log.runs().get(lease.run());
      if (!run.state().isOver()) {
        console.runs().steering().stop(lease.run(), "");
      }
      say.accept(
          "autopilot is off" + (run.state().isOver() ? ": " + run.last().what() + "." : "."));
    } catch (Problem e) {
      say.accept("autopilot is off, but the log does not know. " + Problem.describe(e));
    }
  }

  /// Each poisoned letter is escalated once, whichever autopilot sees it.
  private void escalate() {
    Selection poisoned =
        Selection.UNHANDLED
            .inSource(origin.name())
            .inClass(ReasonClass.TRANSIENT)
            .inStates(Set.of(State.POISONED));
    List<Row> rows =
        console.board().select(poisoned).sorted(Sort.OLDEST_FIRST).stream()
            .filter(row ->
                row.standing().stored() == Stored.OPEN && !escalated.contains(row.letter().id()))
            .limit(1_000)
            .toList();
    if (rows.isEmpty()) {
      return;
    }
    List<String> ids = rows.stream().map(row -> row.letter().id()).toList();
    Map<String, List<Line>> histories = log.reader().histories(origin.source().identity(), ids);
    List<Row> fresh =
        rows.stream()
            .filter(row ->
                histories.getOrDefault(row.letter().id(), List.of()).stream()
                    .noneMatch(line -> line.action().equals(Line.ESCALATED)))
            .toList();
    if (!fresh.isEmpty()) {
      Sightings.escalate(log, lease, fresh);
      fresh.forEach(row ->
          say.accept(
              "escalated " + row.letter().title() + ": poisoned, not delayed. It needs a person."));
    }
    escalated.addAll(ids);
  }
}
