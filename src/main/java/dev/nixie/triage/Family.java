package dev.nixie.triage;

import java.util.List;
import java.util.function.Supplier;

/// One entry of a profile's sources. What it stands for is known only once its server answers: a
/// preset can cover many topics, and a topic that was recreated is another source.
///
/// @param members gives equal origins for as long as their sources stay the same
public record Family(String name, Supplier<List<Origin>> members) {
  /// Whether this names the family, or one of its members.
  public static boolean covers(String family, String source) {
    return source.equals(family) || source.startsWith(family + "/");
  }
}
