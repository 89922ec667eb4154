package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Item;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/// Sends a batch to a destination outside the log's database. The intent commits first, and is the
/// claim. A crash after that leaves the letters in doubt, never open.
final class Dispatch {
  /// A workstation that slept longer than this after its claim may have been given up on.
  private static final Duration CLAIM_HOLDS = Duration.ofSeconds(10);

  private final AuditLog log;
  private final Body body;
  private final long run;
  private final Origin origin;
  private final Consumer<Outcome> sink;

  Dispatch(AuditLog log, long run, Origin origin, Consumer<Outcome> sink) {
    this.run = run;
    this.log = log;
    this.body = Body.here(origin.name(), origin.source().identity());
    this.origin = origin;
    this.sink = sink;
  }

  /// Throws a [Problem] where the run must not go on, after the outcomes have been told.
  ///
  /// @param delivered told once every copy has arrived, if the next batch need not wait for the log
  ///   to have that. [Twins] ask the log, so a source that can have them always waits
  void send(Action action, Entry intent, Hold hold, List<Verdict.Go> going, Runnable delivered) {
    List<Hold.Change> changes = going.stream().map(Verdict.Go::change).toList();
    List<Result.Done> prepared = hold.prepare(action, changes);
    for (int i = 0; i < going.size(); i++) {
      intent.add(going.get(i), prepared.get(i), Stored.INTENT);
    }
    Instant claimed = Instant.now();
    if (!claim(intent)) {
      return;
    }
    List<Result> results =
        Instant.now().isAfter(claimed.plus(CLAIM_HOLDS))
            ? prepared.stream()
                .<Result>map(one ->
                    new Result.Refused(
                        one.id(), "Nixie was held up after claiming it, and did not send it."))
                .toList()
            : new Twins(log.reader(), body.identity(), run)
                .send(action, hold, changes, intent.items());
    if (!origin.source().traits().contains(Source.Trait.REMOVES)
        && results.stream().allMatch(Result.Done.class::isInstance)) {
      delivered.run();
    }
    var sent = new ArrayList<Item>();
    var rejected = new ArrayList<Item>();
    for (int i = 0; i < results.size(); i++) {
      Item claim = intent.items().get(i);
      Trail trail = claim.detail().trail();
      switch (results.get(i)) {
        case Result.Done done when action == Action.REOPEN ->
            sent.addAll(
                PutBack.items(
                    claim, done.ticket(), going.get(i).hazards().contains(Judge.SETTLED_BEFORE)));
        case Result.Done done ->
            sent.add(claim.then(Stored.SENT, done.receipt(), trail.withTicket(done.ticket())));
        case Result.Refused no ->
            rejected.add(claim.then(Entry.unsent(going.get(i).standing()), no.why(), Trail.NONE));
        case Result.Unsure _, Result.Contended _ -> {}
      }
    }
    List<Outcome> outcomes = results.stream().flatMap(this::outcome).toList();
    try {
      record(action == Action.REOPEN ? Line.PUT_BACK : Line.SENT, sent);
      record(Line.NOT_SENT, rejected);
      outcomes = action.sends() ? Removal.after(origin, hold, outcomes) : outcomes;
    } finally {
      outcomes.forEach(sink);
    }
    if (results.stream().anyMatch(Result.Unsure.class::isInstance)) {
      throw new Problem("The destination stopped answering.");
    }
  }

  /// False where someone else has taken one of the letters.
  private boolean claim(Entry intent) {
    try {
      intent.append(log);
      return true;
    } catch (AuditLog.TurnTaken e) {
      return false;
    } catch (AuditLog.CommitUnheard e) {
      if (intent.isIn(log)) {
        return true;
      }
      throw new Problem(
          "The audit log stopped answering, so this batch was not sent. It may show as in doubt.",
          e);
    }
  }

  /// Someone may have reconciled or resolved a letter meanwhile. That it was sent is still the
  /// truth, so it is recorded on top, unless the log already says so.
  private void record(String action, List<Item> outcomes) {
    List<Item> items = outcomes;
    while (!items.isEmpty()) {
      try {
        log.append(action, body, Lease.of(run), items, List.of());
        return;
      } catch (AuditLog.TurnTaken e) {
        Map<String, List<Line>> now =
            log.reader().histories(body.identity(), items.stream().map(Item::letter).toList());
        items =
            items.stream()
                .flatMap(item -> onTopOf(now.getOrDefault(item.letter(), List.of()), item))
                .toList();
      }
    }
  }

  private static Stream<Item> onTopOf(List<Line> history, Item item) {
    if (history.isEmpty()) {
      return Stream.of(item);
    }
    Item last = requireNonNull(history.getLast().item());
    boolean untouched = last.turn() < item.turn();
    boolean contradicted =
        item.state() == Stored.SENT && (last.state() == Stored.OPEN || last.state().isClosed());
    return untouched || contradicted ? Stream.of(item.atTurn(last.turn() + 1)) : Stream.empty();
  }

  private Stream<Outcome> outcome(Result result) {
    var letter = new LetterRef(origin.name(), result.id());
    return switch (result) {
      case Result.Done done -> Stream.of(new Outcome(letter, Outcome.Kind.DONE, done.receipt()));
      case Result.Refused no -> Stream.of(Outcome.refused(letter, no.why()));
      case Result.Unsure unsure ->
          Stream.of(new Outcome(letter, Outcome.Kind.IN_DOUBT, unsure.why()));
      case Result.Contended _ -> Stream.empty();
    };
  }
}
