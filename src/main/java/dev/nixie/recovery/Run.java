package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.letter.Action;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Follower;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.recovery.pace.Pacer;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;

/// Carries a plan out, at the pace that its [Pacer] allows, for as long as it holds the lease. A
/// run that is paused, halted or waiting is in nobody's hands: resuming it makes a new `Run`.
public final class Run {
  /// A plan's verdicts stand in for new ones this long.
  private static final Duration FRESH = Duration.ofMinutes(1);

  /// The most letters between two looks at the halt.
  private static final int STRIDE = 4 * Batch.SIZE;

  /// Outcomes that cannot be read for this long interrupt the run.
  private static final Duration BLIND = Duration.ofSeconds(30);

  /// How it is going, after each batch and each look.
  public record Progress(long run, Action action, boolean confirms, Tally tally, Gauge gauge) {}

  private final AuditLog log;
  private final Score score;
  private final CountDownLatch end = new CountDownLatch(1);

  private final Function<Run, Report> body;
  private final AtomicBoolean started = new AtomicBoolean();
  private Consumer<Progress> watcher = _ -> {};
  private volatile RunState asked = RunState.PAUSED;

  private Run(AuditLog log, Consumer<Outcome> listener, Function<Run, Report> body) {
    this.log = log;
    this.score = new Score(listener);
    this.body = body;
  }

  public static Run of(
      Plan plan, Arrivals arrivals, AuditLog log, Follower follower, Consumer<Outcome> listener) {
    return new Run(log, listener, run -> run.begin(plan, arrivals, follower));
  }

  /// A run in the log, to be carried on.
  ///
  /// @param pace in place of the one that it had
  public static Run resuming(
      RunRecord record,
      String note,
      Pace pace,
      List<Origin> origins,
      AuditLog log,
      Follower follower,
      Consumer<Outcome> listener) {
    return new Run(
        log,
        listener,
        run -> run.drive(Start.of(record, note, pace, origins, log, follower), Arrivals.NONE));
  }

  /// Call it before [#execute]. The watcher is told on the run's thread.
  public Run watchedBy(Consumer<Progress> progress) {
    watcher = progress;
    return this;
  }

  /// Ends the run for good, after the batch that is under way. Any thread may call it.
  public void stop() {
    asked = RunState.STOPPED;
    end.countDown();
  }

  /// Like [#stop], but the run can be resumed.
  public void pause() {
    end.countDown();
  }

  /// Throws a [Problem], with nothing changed, where the run cannot begin.
  public Report execute() {
    if (!started.compareAndSet(false, true)) {
      throw new IllegalStateException("A run is carried out once");
    }
    return body.apply(this);
  }

  private Report begin(Plan plan, Arrivals arrivals, Follower follower) {
    plan.request()
        .incomplete()
        .ifPresent(missing -> {
          throw new Problem(missing);
        });
    log.access().requireWrite();
    score.admit(plan);
    Optional<Plan> first =
        plan.going().isEmpty()
            ? arrivals
                .next(plan.request().extent().max(), time -> Waits.on(end, time))
                .map(score::admit)
            : Optional.of(plan);
    return first
        .map(one -> drive(Start.of(one, log, follower), arrivals))
        .orElseGet(() -> score.withoutRun(plan.request().action()));
  }

  private Report drive(Start start, Arrivals arrivals) {
    Ending ending;
    try (var keeper =
        new LeaseKeeper(log.runs(), start.lease(), start.request().pace().toJson(), score::gauge)) {
      ending =
          start.held().isEmpty()
              ? loop(start, keeper, arrivals)
              : new Ending(RunState.PAUSED, start.held());
      report(start, Pace.parse(keeper.pace()));
    } catch (Lease.Lost e) {
      return score.report(start, Ending.ousted(log.runs(), start.lease()));
    } catch (Problem e) {
      ending =
          new Ending(
              score.total(start) > Pace.FEW ? RunState.PAUSED : RunState.STOPPED,
              Problem.describe(e),
              true);
    }
    return score.report(start, ending.conclude(log.runs(), start, score.gauge()));
  }

  private Ending loop(Start start, LeaseKeeper keeper, Arrivals arrivals) {
    Ending ending = send(start, keeper, start.rows(), start.judged());
    while (ending.state() == RunState.DONE) {
      int room = start.request().extent().max() - score.total(start);
      Plan more =
          room <= 0
              ? null
              : arrivals.next(room, time -> Waits.on(end, time) || keeper.isLost()).orElse(null);
      if (more == null) {
        return ending;
      }
      FrozenPlan.Frozen frozen = FrozenPlan.freeze(more, false);
      Body body =
          frozen
              .body()
              .with(
                  Map.of(
                      FrozenPlan.AMOUNTS_SO_FAR,
                      score.amounts().plusAll(more.amounts()).toString()));
      log.append(Line.EXTEND, body, start.lease(), List.of(), frozen.copies());
      score.extend(more);
      ending = send(start, keeper, more.going(), more.made());
    }
    return ending;
  }

  private Ending send(Start start, LeaseKeeper keeper, List<Row> rows, Instant judged) {
    Instant seen = Instant.now();
    for (int at = 0; at < rows.size(); ) {
      if (end.getCount() == 0) {
        return asAsked();
      } else if (keeper.isLost()) {
        throw new Lease.Lost();
      }
      Pace pace = Pace.parse(keeper.pace());
      Pacer.Next next;
      try {
        next = start.pacer().next(pace, score.total(start), STRIDE);
        seen = Instant.now();
      } catch (Problem e) {
        if (seen.plus(BLIND).isBefore(Instant.now())) {
          throw e;
        }
        next = new Pacer.Next.Rest(Duration.ofSeconds(1));
      }
      report(start, pace);
      switch (next) {
        case Pacer.Next.Halt(String why) -> {
          return new Ending(RunState.HALTED, "The run halted: " + why);
        }
        case Pacer.Next.Ask(String why) -> {
          return new Ending(RunState.WAITING, why);
        }
        case Pacer.Next.Rest(Duration time) -> {
          if (Waits.on(end, time)) {
            pause();
          }
        }
        case Pacer.Next.Send(int letters) -> {
          int to = Math.min(rows.size(), at + letters);
          batch(start, pace, rows.subList(at, to), judged.plus(FRESH).isAfter(Instant.now()));
          at = to;
        }
      }
    }
    return score.untried(start) > 0 ? asAsked() : new Ending(RunState.DONE, "");
  }

  private Ending asAsked() {
    return new Ending(asked, "The run was " + Words.name(asked) + ".");
  }

  private void batch(Start start, Pace pace, List<Row> rows, boolean judged) {
    long began = System.nanoTime();
    var done = new ArrayList<Row>();
    try {
      Carrier.carry(
          start.request().withPace(pace),
          log,
          start.lease(),
          rows,
          judged,
          end,
          (row, outcome) -> {
            if (outcome.kind() == Outcome.Kind.DONE) {
              done.add(row);
            }
            score.count(outcome);
          });
    } finally {
      start.pacer().sent(done, pace, began);
      report(start, pace);
    }
  }

  private void report(Start start, Pace pace) {
    watcher.accept(score.progress(start, pace));
  }
}
