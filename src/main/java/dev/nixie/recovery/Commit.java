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
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/// The one write path. A batch that can share the log's transaction does, so that a crash leaves
/// both the change and its entry or neither. Any other goes through [Dispatch].
public final class Commit {

  private final AuditLog log;
  private final Lease lease;

  Commit(Lease lease, AuditLog log) {
    this.lease = lease;
    this.log = log;
  }

  /// Why this source cannot be written to, if it cannot.
  public static Optional<String> obstacle(Origin origin) {
    Set<Source.Trait> traits = origin.source().traits();
    return traits.contains(Source.Trait.ATOMIC) || traits.contains(Source.Trait.COPIES)
        ? Optional.empty()
        : Optional.of(
            origin.name()
                + " is read-only, because its table and the audit log are on different"
                + " connections. Name the same one for both in the profile.");
  }

  /// A letter that someone else holds, or has just written, gets no outcome: judge it again.
  void write(
      Request request, Origin origin, Hold hold, List<Verdict.Go> going, Consumer<Outcome> sink) {
    obstacle(origin)
        .ifPresent(
            why -> {
              throw new Problem(why);
            });
    var entry = new Entry(request, lease, origin);
    if (request.action().sends() && !origin.source().traits().contains(Source.Trait.ATOMIC)) {
      new Dispatch(log, lease.run(), origin, sink).send(request.action(), entry, hold, going);
      return;
    }
    var outcomes = new ArrayList<Outcome>();
    try {
      log.atomically(() -> applyAndAppend(request.action(), origin, entry, hold, going, outcomes));
    } catch (AuditLog.TurnTaken e) {
      return;
    } catch (AuditLog.CommitUnheard e) {
      if (!entry.isIn(log)) {
        String why =
            "The connection was lost during the commit. If the audit log shows this action it took"
                + " effect, and otherwise nothing changed.";
        outcomes.replaceAll(
            one ->
                one.kind() == Outcome.Kind.DONE
                    ? new Outcome(one.letter(), Outcome.Kind.IN_DOUBT, why)
                    : one);
      }
    }
    outcomes.forEach(sink);
  }

  private Entry applyAndAppend(
      Action action,
      Origin origin,
      Entry entry,
      Hold hold,
      List<Verdict.Go> going,
      List<Outcome> outcomes) {
    List<Hold.Change> changes = going.stream().map(Verdict.Go::change).toList();
    List<Result> results =
        action.isOnlyLogged()
            ? changes.stream().<Result>map(c -> new Result.Done(c.letter(), "", "", "")).toList()
            : hold.apply(action, changes);
    for (int i = 0; i < results.size(); i++) {
      var letter = new LetterRef(origin.name(), results.get(i).id());
      switch (results.get(i)) {
        case Result.Done done -> {
          Item item = entry.add(going.get(i), done, entry.result());
          outcomes.add(new Outcome(letter, Outcome.Kind.DONE, item.detail().receipt()));
        }
        case Result.Refused refused -> outcomes.add(Outcome.refused(letter, refused.why()));
        case Result.Contended _ -> {}
        case Result.Unsure _ -> throw new IllegalStateException("A transaction leaves no doubt");
      }
    }
    entry.append(log);
    return entry;
  }
}
