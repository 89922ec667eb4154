package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.source.Witness;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Reads letters afresh. The source is read before the log, so whoever changed a letter through
/// Nixie is in its history.
public final class Dossiers {
  private final Origin origin;
  private final @Nullable AuditReader log;
  private final Set<Source.Trait> traits;

  public Dossiers(Origin origin, @Nullable AuditReader log) {
    this.origin = origin;
    this.log = log;
    this.traits = origin.source().traits();
  }

  public Dossier read(String id) {
    var found = new HashMap<String, Dossier>();
    read(List.of(id), false, (_, some) -> found.putAll(some));
    return requireNonNull(found.get(id));
  }

  public void forEach(Collection<String> ids, BiConsumer<String, Dossier> sink) {
    read(ids, false, (_, some) -> some.forEach(sink));
  }

  /// Hands them over a few at a time, by id, while their hold is open.
  void read(Collection<String> ids, boolean writing, BiConsumer<Hold, Map<String, Dossier>> sink) {
    var absent = new HashSet<>(ids);
    try (Hold hold = writing ? origin.source().take(ids) : origin.source().hold(ids)) {
      for (List<Letter> some = hold.next(); !some.isEmpty(); some = hold.next()) {
        var letters = new HashMap<String, Letter>();
        some.stream()
            .filter(one -> absent.remove(one.id()))
            .forEach(one -> letters.put(one.id(), one));
        sink.accept(hold, witnessed(assemble(letters.keySet(), letters)));
      }
      if (!absent.isEmpty()) {
        sink.accept(hold, assemble(absent, Map.of()));
      }
    }
  }

  private Map<String, Dossier> assemble(Set<String> ids, Map<String, Letter> letters) {
    boolean copied = traits.contains(Source.Trait.COPIES);
    Map<String, List<Line>> histories =
        log == null ? Map.of() : log.histories(origin.source().identity(), ids);
    var awaited = new HashMap<String, Trail>();
    histories.forEach((id, history) -> {
      Item last = requireNonNull(history.getLast().item());
      if (last.state().isAwaited()) {
        awaited.put(id, last.detail().trail());
      }
    });
    Map<String, Proof> proofs = proofs(ids, letters, awaited);
    Map<String, Letter> kept = kept(histories);
    var dossiers = new HashMap<String, Dossier>();
    for (String id : ids) {
      List<Line> history = histories.getOrDefault(id, List.of());
      Letter letter = kept.getOrDefault(id, letters.get(id));
      Proof proof = proof(proofs.getOrDefault(id, Proof.NONE), letter, copied);
      Standing standing =
          Standing.of(history.isEmpty() ? null : history.getLast().item(), proof.fate(), traits);
      dossiers.put(id, new Dossier(origin, letter, proof, history, standing));
    }
    if (copied && log != null) {
      List<Line> fixes = dossiers.values().stream().flatMap(one -> fixOf(one).stream()).toList();
      Map<String, Bytes> fixed = log.copies(fixes, item -> List.of(item.after()));
      dossiers.replaceAll((_, one) -> fixOf(one).map(fix -> asFixed(one, fix, fixed)).orElse(one));
      refuseLateArrivals(dossiers);
    }
    return dossiers;
  }

  private Map<String, Proof> proofs(
      Set<String> ids, Map<String, Letter> letters, Map<String, Trail> awaited) {
    if (traits.contains(Source.Trait.REMOVES) && !letters.isEmpty()) {
      var proofs = new HashMap<>(origin.trace(awaited.keySet(), awaited));
      ids.stream()
          .filter(id -> !awaited.containsKey(id))
          .forEach(id -> proofs.put(id, new Proof(Proof.Fate.DEAD, "")));
      return proofs;
    }
    // That a letter is still there says nothing where a revive sends a copy.
    return traits.contains(Source.Trait.COPIES)
            || letters.isEmpty()
            || letters.values().stream().anyMatch(Dossiers::isClosed)
        ? origin.trace(ids, awaited)
        : Map.of();
  }

  /// The letters that the log has whole, because their originals were deleted.
  private Map<String, Letter> kept(Map<String, List<Line>> histories) {
    var kept = new HashMap<String, Letter>();
    if (log != null && traits.contains(Source.Trait.REMOVES)) {
      List<Line> sealing =
          histories.values().stream()
              .filter(history -> requireNonNull(history.getLast().item()).state() != Stored.OPEN)
              .flatMap(history -> history.reversed().stream().filter(Dossiers::isSealing).limit(1))
              .toList();
      Map<String, Bytes> copies = log.copies(sealing, item -> List.of(item.before()));
      for (Line line : sealing) {
        Item item = requireNonNull(line.item());
        Bytes copy = copies.get(item.before());
        if (copy != null) {
          kept.put(item.letter(), origin.source().restore(item.letter(), copy));
        }
      }
    }
    return kept;
  }

  private static boolean isSealing(Line line) {
    Item item = requireNonNull(line.item());
    return !item.before().isEmpty() && item.after().isEmpty();
  }

  private static Proof proof(Proof traced, @Nullable Letter letter, boolean copied) {
    if (letter == null) {
      return copied && traced.fate().isDead()
          ? new Proof(Proof.Fate.UNKNOWN, traced.evidence())
          : traced;
    }
    boolean closed = isClosed(letter);
    return copied || (closed && traced.fate() == Proof.Fate.APPLIED)
        ? traced
        : new Proof(closed ? Proof.Fate.CLOSED : Proof.Fate.DEAD, "");
  }

  private static boolean isClosed(Letter letter) {
    return requireNonNull(letter.contents()).closed();
  }

  /// A person can be wrong that a copy was not sent, and a send that timed out can arrive after
  /// they have said so. So the destination is asked again before such a letter goes a second time.
  private void refuseLateArrivals(Map<String, Dossier> dossiers) {
    var disowned = new HashMap<String, Trail>();
    dossiers.forEach((id, one) -> one.disownedIntent().ifPresent(trail -> disowned.put(id, trail)));
    if (disowned.isEmpty()) {
      return;
    }
    origin
        .trace(disowned.keySet(), disowned)
        .forEach((id, proof) -> {
          if (proof.fate().isDelivered() || !proof.ticket().isEmpty()) {
            var check =
                Check.refusingSends(
                    "Its copy was sent after all. " + proof.evidence() + " Skip this one.");
            dossiers.computeIfPresent(
                id, (_, was) -> with(was, requireNonNull(was.letter()).withCheck(check)));
          }
        });
  }

  private static Optional<Line> fixOf(Dossier dossier) {
    return dossier.letter() == null ? Optional.empty() : dossier.last(Action.FIX);
  }

  /// After a fix only the fixed copy is ever sent, although the source still holds the original.
  private static Dossier asFixed(Dossier dossier, Line fix, Map<String, Bytes> copies) {
    Letter letter = requireNonNull(dossier.letter());
    Bytes fixed = copies.get(requireNonNull(fix.item()).after());
    return with(
        dossier,
        fixed == null
            ? letter.withCheck(
                Check.refusingSends("It was fixed, but the log no longer has the fixed copy."))
            : letter
                .withPayload(fixed)
                .withCheck(Check.fine("This is the payload as " + fix.user() + " fixed it")));
  }

  /// Warns of each open letter for which the source's `confirm` check already holds.
  private Map<String, Dossier> witnessed(Map<String, Dossier> dossiers) {
    Witness witness = origin.witness();
    if (witness == null) {
      return dossiers;
    }
    var values = new HashMap<String, String>();
    dossiers.forEach((id, dossier) -> {
      if (dossier.standing().state().isOpen()) {
        values.put(id, origin.witnessed(requireNonNull(dossier.letter()).payload()));
      }
    });
    values.values().removeIf(String::isEmpty);
    Function<String, Check> check = check(witness, values.values());
    values.forEach((id, value) ->
        dossiers.computeIfPresent(
            id, (_, was) -> with(was, requireNonNull(was.letter()).withCheck(check.apply(value)))));
    return dossiers;
  }

  private static Function<String, Check> check(Witness witness, Collection<String> values) {
    try {
      Map<String, String> evidence = witness.evidence(values);
      var applied =
          Check.warningOfSends(
              "Already applied, by the check on "
                  + witness.field()
                  + ". Sending it may apply it twice.");
      var fine = Check.fine("Not applied yet, by the check on " + witness.field());
      return value -> evidence.containsKey(value) ? applied : fine;
    } catch (Problem e) {
      return _ ->
          Check.warningOfSends(
              "It may already be applied, as that cannot be checked. " + Problem.describe(e));
    }
  }

  private static Dossier with(Dossier dossier, Letter letter) {
    return new Dossier(
        dossier.origin(), letter, dossier.proof(), dossier.history(), dossier.standing());
  }
}
