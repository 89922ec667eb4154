package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Item;
import dev.nixie.audit.Lease;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/// The one write path. A table's batch shares the log's transaction where it can, so that a crash
/// leaves both the change and its entry or neither. In another database it commits just after its
/// entry, so that there is never a change without one. A copy goes through [Dispatch].
final class Commit {

  private final AuditLog log;
  private final Lease lease;

  Commit(Lease lease, AuditLog log) {
    this.lease = lease;
    this.log = log;
  }

  /// A letter that someone else holds, or has just written, gets no outcome: judge it again.
  ///
  /// @param delivered as [Dispatch#send] has it
  void write(
      Request request,
      Origin origin,
      Hold hold,
      List<Verdict.Go> going,
      Runnable delivered,
      Consumer<Outcome> sink) {
    var entry = new Entry(request, lease, origin);
    if (isDispatched(request.action(), origin.source().traits())) {
      new Dispatch(log, lease.run(), origin, sink)
          .send(request.action(), entry, hold, going, delivered);
      return;
    }
    var outcomes = new ArrayList<Outcome>();
    boolean shared =
        origin.source().traits().contains(Source.Trait.ATOMIC)
            || origin.source().traits().contains(Source.Trait.COPIES);
    var appended = new AtomicBoolean();
    try {
      origin
          .source()
          .transaction(() -> {
            applyAndAppend(request.action(), origin, entry, hold, going, outcomes);
            return appended.getAndSet(true);
          });
    } catch (AuditLog.TurnTaken e) {
      return;
    } catch (AuditLog.CommitUnheard e) {
      if (!shared) {
        throw new Problem(
            "The audit log stopped answering, so the table was not changed. The log may show this batch all the same.",
            e);
      } else if (!entry.isIn(log)) {
        doubt(
            outcomes,
            "If the audit log shows this action it took effect, and otherwise nothing changed.");
      }
    } catch (Problem e) {
      if (!appended.get()) {
        throw e;
      } else if (!shared) {
        doubt(outcomes, "The log has the action. Look at the letter again before you rely on it.");
      }
    }
    (request.action().closes() ? Removal.after(origin, hold, outcomes) : outcomes).forEach(sink);
  }

  private static boolean isDispatched(Action action, Set<Source.Trait> traits) {
    return action.sends()
        ? traits.contains(Source.Trait.COPIES)
        : action == Action.REOPEN && traits.contains(Source.Trait.REMOVES);
  }

  private static void doubt(List<Outcome> outcomes, String advice) {
    outcomes.replaceAll(one ->
        one.kind() == Outcome.Kind.DONE
            ? new Outcome(
                one.letter(),
                Outcome.Kind.IN_DOUBT,
                "The connection was lost during the commit. " + advice)
            : one);
  }

  private void applyAndAppend(
      Action action,
      Origin origin,
      Entry entry,
      Hold hold,
      List<Verdict.Go> going,
      List<Outcome> outcomes) {
    List<Hold.Change> changes = going.stream().map(Verdict.Go::change).toList();
    List<Result> results =
        action.isOnlyLogged() ? Hold.unchanged(changes, "") : hold.apply(action, changes);
    for (int i = 0; i < results.size(); i++) {
      var letter = new LetterRef(origin.name(), results.get(i).id());
      switch (results.get(i)) {
        case Result.Done done -> {
          Item item = entry.add(going.get(i), done, entry.result(going.get(i).standing()));
          outcomes.add(new Outcome(letter, Outcome.Kind.DONE, item.detail().receipt()));
        }
        case Result.Refused refused -> outcomes.add(Outcome.refused(letter, refused.why()));
        case Result.Contended _ -> {}
        case Result.Unsure _ -> throw new IllegalStateException("A transaction leaves no doubt");
      }
    }
    entry.append(log);
  }
}
