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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
  private final Turn turn;
  private final BiConsumer<Row, Outcome> sink;

  /// The letters that have no outcome yet.
  private final SequencedMap<LetterRef, Row> pending = new LinkedHashMap<>();

  private Carrier(
      Request request, AuditLog log, Lease lease, Turn turn, BiConsumer<Row, Outcome> sink) {
    this.turn = turn;
    this.request = request;
    this.log = log;
    this.commit = new Commit(lease, log);
    this.sink = sink;
  }

  /// Carries rows out, with two batches under way where there are more than one holds. A batch that
  /// was read again writes only in its [Turn], which keeps a topic's order.
  ///
  /// @param judged whether a plan has only just judged them
  /// @param end cuts the waiting for busy letters short, which leaves those without an outcome
  /// @param sink called on one thread at a time
  static void carry(
      Request request,
      AuditLog log,
      Lease lease,
      List<Row> rows,
      boolean judged,
      CountDownLatch end,
      BiConsumer<Row, Outcome> sink) {
    BiConsumer<Row, Outcome> oneAtATime =
        (row, outcome) -> {
          synchronized (sink) {
            sink.accept(row, outcome);
          }
        };
    if (rows.size() <= Batch.SIZE) {
      new Carrier(request, log, lease, Turn.first(), sink).carry(List.copyOf(rows), judged, end);
      return;
    }
    var batches = new ArrayList<CompletableFuture<?>>();
    Turn turn = Turn.first();
    try (ExecutorService threads = Executors.newFixedThreadPool(Batch.AT_ONCE)) {
      for (int from = 0; from < rows.size(); from += Batch.SIZE, turn = turn.next()) {
        List<Row> some = rows.subList(from, Math.min(rows.size(), from + Batch.SIZE));
        List<CompletableFuture<?>> earlier = List.copyOf(batches);
        var carrier = new Carrier(request, log, lease, turn, oneAtATime);
        batches.add(
            CompletableFuture.runAsync(
                () -> {
                  earlier.stream()
                      .filter(CompletableFuture::isDone)
                      .forEach(CompletableFuture::join);
                  carrier.carry(List.copyOf(some), judged, end);
                },
                threads));
        turn.endWith(batches.getLast());
      }
      batches.forEach(CompletableFuture::join);
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  private void carry(List<Row> rows, boolean judged, CountDownLatch end) {
    rows.forEach(row -> pending.put(row.ref(), row));
    if (judged && request.action() != Action.FIX && !request.action().isOnlyLogged()) {
      asJudged(rows);
    }
    for (Duration wait : PATIENCE) {
      if (pending.isEmpty() || (wait.isPositive() && Waits.on(end, wait))) {
        return;
      }
      Batch.judge(request, log.reader(), List.copyOf(pending.values()), true, this::write);
    }
    List.copyOf(pending.keySet())
        .forEach(letter ->
            tell(Outcome.refused(letter, "It is busy: another session holds it. Try again.")));
  }

  /// A row need not be read again: its version, its checks and its turn in the log are all guarded
  /// under its lock. One that fails a guard stays pending, to be judged afresh.
  private void asJudged(List<Row> rows) {
    Batch.byOrigin(rows)
        .forEach((origin, alike) -> {
          if (!origin.source().traits().contains(Source.Trait.COPIES)) {
            List<Verdict.Go> going =
                alike.stream()
                    .map(row ->
                        new Verdict.Go(
                            new Hold.Change(row.letter(), null),
                            row.standing(),
                            Trail.NONE,
                            List.of()))
                    .toList();
            try (Hold hold = origin.source().hold(List.of())) {
              commit.write(request, origin, hold, going, () -> {}, this::tell);
            }
          }
        });
  }

  private void write(Hold hold, List<Batch.Judged> verdicts) {
    var going = new ArrayList<Verdict.Go>();
    for (Batch.Judged one : verdicts) {
      switch (one.verdict()) {
        case Verdict.Go go -> going.add(go);
        case Verdict.No no -> tell(Outcome.refused(one.row().ref(), no.why()));
      }
    }
    if (!going.isEmpty()) {
      turn.await();
      Runnable delivered = going.size() == pending.size() ? turn::pass : () -> {};
      commit.write(request, verdicts.getFirst().row().origin(), hold, going, delivered, this::tell);
    }
  }

  private void tell(Outcome outcome) {
    sink.accept(requireNonNull(pending.remove(outcome.letter())), outcome);
  }
}
