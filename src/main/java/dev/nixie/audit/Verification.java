package dev.nixie.audit;

import dev.nixie.wording.Words;
import java.util.List;
import java.util.stream.Stream;

/// The result of checking the chain up to `head`.
///
/// @param faults each says what is wrong and where; only the first few are kept
public record Verification(Head head, List<String> faults) {
  public boolean isSound() {
    return faults.isEmpty();
  }

  public String summary() {
    if (!isSound()) {
      return "Audit chain does not verify";
    }
    return head.seq() == 0
        ? "Audit log is empty"
        : "Audit chain verified to #" + Words.number(head.seq());
  }

  Verification and(String fault) {
    return new Verification(head, Stream.concat(faults.stream(), Stream.of(fault)).toList());
  }
}
