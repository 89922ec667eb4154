package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.source.Hold;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One letter as the source and the log have it now.
///
/// @param letter null where the source holds it neither as dead nor as closed
/// @param history oldest first
public record Dossier(
    Origin origin, @Nullable Letter letter, Proof proof, List<Line> history, Standing standing) {

  /// Reads these letters afresh, and hands them over a few at a time.
  ///
  /// The source is read before the log, so whoever changed a letter through Nixie is in its
  /// history.
  public static void read(
      Origin origin,
      @Nullable AuditReader log,
      Hold hold,
      Collection<String> ids,
      Consumer<Map<String, Dossier>> sink) {
    var absent = new HashSet<>(ids);
    for (List<Letter> some = hold.next(); !some.isEmpty(); some = hold.next()) {
      var letters = new HashMap<String, Letter>();
      var proofs = new HashMap<String, Proof>();
      for (Letter letter : some) {
        if (absent.remove(letter.id())) {
          boolean closed = requireNonNull(letter.contents()).closed();
          letters.put(letter.id(), letter);
          proofs.put(letter.id(), new Proof(closed ? Proof.Fate.CLOSED : Proof.Fate.DEAD, ""));
        }
      }
      sink.accept(assemble(origin, log, letters.keySet(), letters, proofs));
    }
    if (!absent.isEmpty()) {
      sink.accept(assemble(origin, log, absent, Map.of(), origin.source().trace(absent)));
    }
  }

  public static Dossier read(Origin origin, @Nullable AuditReader log, String id) {
    var found = new HashMap<String, Dossier>();
    try (Hold hold = origin.source().hold(List.of(id))) {
      read(origin, log, hold, List.of(id), found::putAll);
    }
    return requireNonNull(found.get(id));
  }

  /// The last thing that a person did to it.
  public Optional<Line> lastDecision() {
    return history.reversed().stream().filter(line -> line.decision().isPresent()).findFirst();
  }

  /// The last time that this was done to it.
  public Optional<Line> last(Action action) {
    return history.reversed().stream()
        .filter(line -> line.decision().equals(Optional.of(action)))
        .findFirst();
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
      case SENT -> decided + " It is waiting for the service.";
      case QUIET -> decided + " It has not come back, but nothing proves that it was applied.";
      case CONFIRMED -> decided + " It is confirmed" + evidence();
      case IN_DOUBT -> decided + " It is not known whether that took effect.";
      case SKIPPED, SETTLED -> closing();
      case BREACHED -> closing() + " Something outside Nixie has made it live again.";
      case MOVED_ELSEWHERE ->
          switch (proof.fate()) {
            case WAITING -> "It is not dead but waiting. Perhaps the service's reviver took it.";
            case APPLIED -> "It is not dead. The service has applied it" + evidence();
            case CLOSED -> "It is not dead. It was closed outside Nixie.";
            case DEAD, UNKNOWN -> "It is not among the dead letters of " + origin.name() + ".";
          };
    };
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
    String logged =
        history.isEmpty() ? "" : requireNonNull(history.getLast().item()).detail().receipt();
    String known = proof.evidence().isEmpty() ? logged : proof.evidence();
    return known.isEmpty() ? "." : ": " + known + ".";
  }

  private static Map<String, Dossier> assemble(
      Origin origin,
      @Nullable AuditReader log,
      Set<String> ids,
      Map<String, Letter> letters,
      Map<String, Proof> proofs) {
    Source source = origin.source();
    boolean enforced = source.traits().contains(Source.Trait.ENFORCES);
    Map<String, List<Line>> histories =
        log == null ? Map.of() : log.histories(source.identity(), ids);
    var dossiers = new HashMap<String, Dossier>();
    for (String id : ids) {
      List<Line> history = histories.getOrDefault(id, List.of());
      Proof proof = proofs.getOrDefault(id, Proof.NONE);
      Item last = history.isEmpty() ? null : history.getLast().item();
      Standing standing = Standing.of(last, proof.fate(), enforced);
      dossiers.put(id, new Dossier(origin, letters.get(id), proof, history, standing));
    }
    return dossiers;
  }
}
