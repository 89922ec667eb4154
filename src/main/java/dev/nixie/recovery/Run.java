package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Carries a plan out, a batch at a time. A letter gets one outcome, or none if the run ends first.
public final class Run {
  /// A letter that someone else holds is tried again after each of these, so that the loser of a
  /// race learns who won, not only that the letter was busy.
  private static final List<Duration> PATIENCE =
      Stream.of(20, 60, 200, 600, 1_200).map(Duration::ofMillis).toList();

  private final Plan plan;
  private final AuditLog log;
  private final Consumer<Outcome> listener;
  private final Commit commit;
  private final Map<Outcome.Kind, Integer> counts = new EnumMap<>(Outcome.Kind.class);
  private final CountDownLatch stop = new CountDownLatch(1);
  private final AtomicBoolean started = new AtomicBoolean();

  /// The letters of the present batch that have no outcome yet.
  private final SequencedMap<LetterRef, Row> pending = new LinkedHashMap<>();

  public Run(Plan plan, AuditLog log, Consumer<Outcome> listener) {
    this.plan = plan;
    this.log = log;
    this.listener = listener;
    this.commit = new Commit(plan.request(), log);
  }

  /// Ends the run after the batch that is under way. Any thread may call it.
  public void stop() {
    stop.countDown();
  }

  /// Throws a [Problem], with nothing changed, where the run cannot begin.
  public Report execute() {
    if (!started.compareAndSet(false, true)) {
      throw new IllegalStateException("A run is carried out once");
    }
    plan.request()
        .incomplete()
        .ifPresent(
            missing -> {
              throw new Problem(missing);
            });
    log.access().requireWrite();
    plan.leftOut().forEach(this::tell);
    List<Row> rows = plan.going();
    double rate = plan.request().pace().maxRate();
    int size = (int) Math.clamp(rate, 1, Batch.SIZE);
    String failure = "";
    long due = System.nanoTime();
    for (int from = 0; from < rows.size() && failure.isEmpty(); from += size) {
      rows.subList(from, Math.min(rows.size(), from + size))
          .forEach(row -> pending.put(row.ref(), row));
      if (failure.isEmpty()) {
        failure =
            pause(Duration.ofNanos(due - System.nanoTime())) ? "The run was stopped." : batch();
        due = Math.max(due + (long) (size / rate * 1e9), System.nanoTime());
      }
      if (failure.isEmpty()) {
        refusePending("It is busy: another session holds it. Try again.");
      }
    }
    return new Report(
        plan.request().action(),
        counts.getOrDefault(Outcome.Kind.DONE, 0),
        counts.getOrDefault(Outcome.Kind.REFUSED, 0),
        counts.getOrDefault(Outcome.Kind.IN_DOUBT, 0),
        rows.size() + plan.leftOut().size() - counts.values().stream().mapToInt(n -> n).sum(),
        failure);
  }

  /// Returns what ends the run, or nothing.
  private String batch() {
    try {
      attempt();
      for (Duration wait : PATIENCE) {
        if (pending.isEmpty() || pause(wait)) {
          break;
        }
        attempt();
      }
      return "";
    } catch (Problem e) {
      return Problem.describe(e);
    }
  }

  private void attempt() {
    Batch.judge(
        plan.request(),
        log.reader(),
        List.copyOf(pending.values()),
        (hold, verdicts) -> {
          var going = new ArrayList<Verdict.Go>();
          verdicts.forEach(
              (row, verdict) -> {
                switch (verdict) {
                  case Verdict.Go go -> going.add(go);
                  case Verdict.No no -> tell(Outcome.refused(row.ref(), no.why()));
                }
              });
          if (!going.isEmpty()) {
            commit.write(verdicts.firstEntry().getKey().origin(), hold, going, this::tell);
          }
        });
  }

  private void refusePending(String why) {
    List.copyOf(pending.keySet()).forEach(letter -> tell(Outcome.refused(letter, why)));
  }

  private void tell(Outcome outcome) {
    pending.remove(outcome.letter());
    counts.merge(outcome.kind(), 1, Integer::sum);
    listener.accept(outcome);
  }

  /// Returns whether the run is to stop.
  private boolean pause(Duration time) {
    try {
      return stop.await(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
