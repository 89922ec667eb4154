package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Detail;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.source.Proof;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One letter as the source and the log have it now.
///
/// @param letter null where the source holds it neither as dead nor as closed
/// @param history oldest first
public record Dossier(
    Origin origin, @Nullable Letter letter, Proof proof, List<Line> history, Standing standing) {
  /// The last thing that a person did to it.
  public Optional<Line> lastDecision() {
    return last(line -> line.decision().isPresent());
  }

  /// The last time that this was done to it.
  public Optional<Line> last(Action action) {
    return last(line -> line.decision().equals(Optional.of(action)));
  }

  private Optional<Line> last(Predicate<Line> wanted) {
    for (int at = history.size() - 1; at >= 0; at--) {
      if (wanted.test(history.get(at))) {
        return Optional.of(history.get(at));
      }
    }
    return Optional.empty();
  }

  /// Whether it was settled, under this id or before it was put back.
  boolean wasSettled() {
    return last(Action.SETTLE).isPresent()
        || (!history.isEmpty()
            && requireNonNull(history.getFirst().item())
                .detail()
                .receipt()
                .endsWith(Judge.SETTLED_BEFORE));
  }

  /// Whether the last attempt to move it was a reopen.
  boolean isReopening() {
    return last(line -> line.decision().filter(action -> !action.isOnlyLogged()).isPresent())
            .equals(last(Action.REOPEN))
        && last(Action.REOPEN).isPresent();
  }

  /// For an open letter, the trail of the last send that a person resolved as not sent.
  Optional<Trail> disownedIntent() {
    if (letter == null || !standing.state().isOpen() || last(Action.RESOLVE_NOT_SENT).isEmpty()) {
      return Optional.empty();
    }
    long resolved = last(Action.RESOLVE_NOT_SENT).get().seq();
    return last(
            line -> line.seq() < resolved && requireNonNull(line.item()).state() == Stored.INTENT)
        .filter(line -> line.decision().filter(Action::sends).isPresent())
        .map(line -> requireNonNull(line.item()).detail().trail());
  }

  /// How it was last closed.
  Stored closedAs() {
    return last(line -> requireNonNull(line.item()).state().isClosed())
        .map(line -> requireNonNull(line.item()).state())
        .orElse(Stored.OPEN);
  }

  /// What the log's last item says; for a letter with a history only.
  public Detail logged() {
    return requireNonNull(history.getLast().item()).detail();
  }

  /// The outside reference of its present settlement, or nothing.
  public String reference() {
    return standing.stored() == Stored.SETTLED
        ? lastDecision().map(line -> line.body().ref()).orElse("")
        : "";
  }

  /// Where it is, for a letter that is not open.
  public String whereabouts() {
    String decided = lastDecision().map(Line::sentence).orElse("");
    return switch (standing.state()) {
      case OPEN, DIED_AGAIN, POISONED -> "It is dead, and open.";
      case REPLAYED -> proof.evidence();
      case SENT -> decided + " " + said("It is waiting for the service.");
      case CONSUMED ->
          decided + " " + proof.evidence() + " That does not prove that it was applied.";
      case QUIET ->
          decided
              + (" It has not come back, but nothing proves that it was applied. "
                      + (origin.source().browser().isPresent() ? proof.evidence() : ""))
                  .stripTrailing();
      case CONFIRMED -> decided + " It is confirmed" + evidence();
      case RETURNED ->
          decided
              + (isReopening() ? " " : " It died again. ")
              + (standing.stored() == Stored.RETURNED ? logged().receipt() : proof.evidence());
      case IN_DOUBT ->
          decided
              + " It is not known whether it was sent. "
              + said("")
              + " A person must resolve it.";
      case SKIPPED, SETTLED ->
          (closing() + " " + (proof.fate() == Proof.Fate.PASSED ? proof.evidence() : "")).strip();
      case BREACHED -> closing() + " Something outside Nixie has made it live again.";
      case EXPIRED -> "It is no longer there: retention deleted it before anyone acted.";
      case MOVED_ELSEWHERE ->
          switch (proof.fate()) {
            case WAITING -> "It is not dead but waiting. Perhaps the service's reviver took it.";
            case APPLIED -> "It is not dead. The service has applied it" + evidence();
            case CLOSED -> "It is not dead. It was closed outside Nixie.";
            default -> said("It is not among the dead letters of " + origin.name() + ".");
          };
    };
  }

  private String said(String otherwise) {
    return proof.evidence().isEmpty() ? otherwise : proof.evidence();
  }

  private String closing() {
    Action close = standing.stored() == Stored.SETTLED ? Action.SETTLE : Action.SKIP;
    String later =
        lastDecision()
            .filter(line -> line.decision().equals(Optional.of(Action.REFERENCE)))
            .map(line -> " " + line.sentence())
            .orElse("");
    return last(close).map(Line::sentence).orElse("") + later;
  }

  private String evidence() {
    boolean fresh = proof.fate() == Proof.Fate.APPLIED || history.isEmpty();
    String known = fresh ? proof.evidence() : logged().receipt();
    return known.isEmpty() ? "." : ": " + known + ".";
  }
}
