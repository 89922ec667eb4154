package dev.nixie.triage;

import dev.nixie.audit.Trail;
import dev.nixie.letter.Bytes;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.source.Witness;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A source as a profile names it, with the rules for its letters.
///
/// @param name the profile's, with `/` and more where one entry stands for several sources
public record Origin(
    String name,
    Source source,
    PayloadRules rules,
    Reasons reasons,
    @Nullable Witness witness,
    Policy policy) {
  /// Whether anything can prove that a letter was applied.
  public boolean canConfirm() {
    return witness != null || source.traits().contains(Source.Trait.CONFIRMS);
  }

  /// A name stands for one source at a time, and hashing all its parts for each letter is slow.
  @Override
  public int hashCode() {
    return name.hashCode();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Origin that
        && name.equals(that.name)
        && Objects.equals(source, that.source);
  }

  /// The value by which the witness would know this payload, or nothing.
  public String witnessed(@Nullable Bytes payload) {
    return witness == null ? "" : rules.valueAt(payload, witness.field());
  }

  /// Where these letters are now, by the source and then by the witness.
  ///
  /// @param awaited by id, those that were sent or are in doubt
  public Map<String, Proof> trace(Collection<String> ids, Map<String, Trail> awaited) {
    Map<String, String> tickets = HashMap.newHashMap(awaited.size());
    awaited.forEach((id, trail) -> tickets.put(id, trail.ticket()));
    Map<String, Proof> traced = source.trace(ids, tickets);
    if (witness == null) {
      return traced;
    }
    var proofs = new HashMap<>(traced);
    var values = new HashMap<String, String>();
    awaited.forEach((id, trail) -> {
      Proof proof = proofs.getOrDefault(id, Proof.NONE);
      boolean open =
          switch (proof.fate()) {
            case WAITING, CONSUMED -> true;
            case UNKNOWN -> trail.ticket().isEmpty();
            default -> false;
          };
      if (open && !trail.witnessed().isEmpty()) {
        values.put(id, trail.witnessed());
      }
    });
    if (!values.isEmpty()) {
      confirm(witness, values, proofs);
    }
    return proofs;
  }

  /// A witness that is down leaves the letters unconfirmed, and hides nothing else.
  private static void confirm(
      Witness witness, Map<String, String> values, Map<String, Proof> proofs) {
    try {
      Map<String, String> evidence = witness.evidence(new HashSet<>(values.values()));
      values.forEach((id, value) -> {
        if (evidence.containsKey(value)) {
          proofs.put(id, new Proof(Proof.Fate.APPLIED, evidence.get(value)));
        }
      });
    } catch (Problem e) {
      String why = "It cannot be confirmed now. " + Problem.describe(e);
      values
          .keySet()
          .forEach(id ->
              proofs.computeIfPresent(
                  id, (_, was) -> new Proof(was.fate(), why, was.ticket(), List.of())));
    }
  }
}
