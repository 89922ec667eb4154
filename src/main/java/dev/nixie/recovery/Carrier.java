package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.source.Hold;
import dev.nixie.source.Source;
import dev.nixie.triage.Row;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/// Takes one batch through the write path. Each letter gets one outcome, unless a [Problem] is
/// thrown first.
final class Carrier {
  /// A letter that someone else holds is tried again after each of these, so that the loser of a
  /// race learns who won, not only that the letter was busy.
  private static final List<Duration> PATIENCE =
      Stream.of(0, 20, 60, 200, 600, 1_200).map(Duration::ofMillis).toList();

  private final Request request;
  private final AuditLog log;
  private final Commit commit;
  private final BiConsumer<Row, Outcome> sink;

  /// The letters that have no outcome yet.
  private final SequencedMap<LetterRef, Row> pending = new LinkedHashMap<>();

  Carrier(Request request, AuditLog log, Lease lease, BiConsumer<Row, Outcome> sink) {
    this.request = request;
    this.log = log;
    this.commit = new Commit(lease, log);
    this.sink = sink;
  }

  /// @param judged whether a plan has only just judged them
  /// @param end cuts the waiting for busy letters short, which leaves those without an outcome
  void carry(List<Row> rows, boolean judged, CountDownLatch end) {
    rows.forEach(row -> pending.put(row.ref(), row));
    if (judged && request.action() != Action.FIX && !request.action().isOnlyLogged()) {
      asJudged(rows);
    }
    for (Duration wait : PATIENCE) {
      if (pending.isEmpty() || (wait.isPositive() && Waits.on(end, wait))) {
        return;
      }
      Batch.judge(request, log.reader(), List.copyOf(pending.values()), this::write);
    }
    List.copyOf(pending.keySet())
        .forEach(
            letter ->
                tell(Outcome.refused(letter, "It is busy: another session holds it. Try again.")));
  }

  /// A row need not be read again: its version, its checks and its turn in the log are all guarded
  /// under its lock. One that fails a guard stays pending, to be judged afresh.
  private void asJudged(List<Row> rows) {
    Batch.byOrigin(rows)
        .forEach(
            (origin, alike) -> {
              if (origin.source().traits().contains(Source.Trait.ATOMIC)) {
                List<Verdict.Go> going =
                    alike.stream()
                        .map(
                            row ->
                                new Verdict.Go(
                                    new Hold.Change(row.letter(), null),
                                    row.standing(),
                                    Trail.NONE,
                                    List.of()))
                        .toList();
                try (Hold hold = origin.source().hold(List.of())) {
                  commit.write(request, origin, hold, going, this::tell);
                }
              }
            });
  }

  private void write(Hold hold, SequencedMap<Row, Verdict> verdicts) {
    var going = new ArrayList<Verdict.Go>();
    verdicts.forEach(
        (row, verdict) -> {
          switch (verdict) {
            case Verdict.Go go -> going.add(go);
            case Verdict.No no -> tell(Outcome.refused(row.ref(), no.why()));
          }
        });
    if (!going.isEmpty()) {
      commit.write(request, verdicts.firstEntry().getKey().origin(), hold, going, this::tell);
    }
  }

  private void tell(Outcome outcome) {
    sink.accept(requireNonNull(pending.remove(outcome.letter())), outcome);
  }
}
