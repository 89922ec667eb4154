package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Item;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The one write path: a batch of changes and its audit entry, in one transaction. A crash at any
/// point leaves both or neither.
public final class Commit {
  private final Request request;
  private final AuditLog log;
  private final String run = UUID.randomUUID().toString();

  Commit(Request request, AuditLog log) {
    this.request = request;
    this.log = log;
  }

  /// Why this source cannot be written to, if it cannot.
  public static Optional<String> obstacle(Origin origin) {
    return origin.source().traits().contains(Source.Trait.ATOMIC)
        ? Optional.empty()
        : Optional.of(
            origin.name()
                + " is read-only, because its table and the audit log are on different"
                + " connections. Name the same one for both in the profile.");
  }

  /// A letter that someone else holds, or has just written, gets no outcome: judge it again.
  List<Outcome> write(Origin origin, Hold hold, List<Verdict.Go> going) {
    obstacle(origin)
        .ifPresent(
            why -> {
              throw new Problem(why);
            });
    Body body =
        Body.here(run, origin.name(), origin.source().identity())
            .saying(
                request.note(),
                request.ref(),
                request.causesFixed().stream().sorted().toList(),
                request.pace().allAtOnce());
    var outcomes = new ArrayList<Outcome>();
    try {
      return log.atomically(() -> applyAndAppend(origin, hold, going, body, outcomes));
    } catch (AuditLog.TurnTaken e) {
      return List.of();
    } catch (AuditLog.CommitUnheard e) {
      return reconcile(body, outcomes);
    }
  }

  private List<Outcome> applyAndAppend(
      Origin origin, Hold hold, List<Verdict.Go> going, Body body, List<Outcome> outcomes) {
    List<Hold.Change> changes = going.stream().map(Verdict.Go::change).toList();
    List<Result> results =
        request.action() == Action.REFERENCE
            ? changes.stream().<Result>map(c -> new Result.Done(c.letter(), "", "")).toList()
            : hold.apply(request.action(), changes);
    var items = new ArrayList<Item>();
    var copies = new ArrayList<Bytes>();
    for (int i = 0; i < results.size(); i++) {
      var letter = new LetterRef(origin.name(), results.get(i).id());
      switch (results.get(i)) {
        case Result.Done done -> {
          Item item = item(going.get(i), done, copies);
          items.add(item);
          outcomes.add(new Outcome(letter, Outcome.Kind.DONE, item.detail().receipt()));
        }
        case Result.Refused refused -> outcomes.add(Outcome.refused(letter, refused.why()));
        case Result.Contended _ -> {}
      }
    }
    if (!items.isEmpty()) {
      log.append(Words.name(request.action()), body, items, copies);
    }
    return outcomes;
  }

  private Item item(Verdict.Go go, Result.Done done, List<Bytes> copies) {
    Action action = request.action();
    Letter before = go.change().letter();
    Standing standing = go.standing();
    String receipt =
        switch (action) {
          case SKIP, SETTLE -> standing.enforced() ? "Enforced. " : "Recorded only. ";
          case REFERENCE -> "It was already settled. Only the reference was added.";
          case REVIVE, FIX, REOPEN -> "";
        };
    Stored state =
        switch (action) {
          case REVIVE, FIX -> Stored.SENT;
          case SKIP -> Stored.SKIPPED;
          case SETTLE, REFERENCE -> Stored.SETTLED;
          case REOPEN -> Stored.OPEN;
        };
    return new Item(
        before.id(),
        standing.turn() + 1,
        state,
        action.sends() ? done.mark() : "",
        new Detail(
            before.facts().withPayloadOf(done.letter().facts()),
            before.version(),
            standing.allDeaths(),
            (receipt + done.receipt()).strip()),
        keep(action == Action.FIX ? before.payload() : null, copies),
        keep(action == Action.FIX ? done.letter().payload() : null, copies));
  }

  private static String keep(@Nullable Bytes payload, List<Bytes> copies) {
    if (payload == null) {
      return "";
    }
    copies.add(payload);
    return payload.digest().hex();
  }

  /// The log can prove that the commit landed. It cannot prove that it never will.
  private List<Outcome> reconcile(Body body, List<Outcome> outcomes) {
    Predicate<Outcome> done = outcome -> outcome.kind() == Outcome.Kind.DONE;
    List<String> ids = outcomes.stream().filter(done).map(one -> one.letter().id()).toList();
    if (isLogged(body, ids)) {
      return outcomes;
    }
    String why =
        "The connection was lost during the commit. If the audit log shows this action it took"
            + " effect, and otherwise nothing changed.";
    return outcomes.stream()
        .map(one -> done.test(one) ? new Outcome(one.letter(), Outcome.Kind.IN_DOUBT, why) : one)
        .toList();
  }

  private boolean isLogged(Body body, List<String> ids) {
    try {
      return log.reader().histories(body.identity(), ids).values().stream()
          .flatMap(List::stream)
          .anyMatch(line -> line.body().run().equals(run));
    } catch (Problem stillUnreachable) {
      return false;
    }
  }
}
