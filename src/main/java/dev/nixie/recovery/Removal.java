package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The last step of the write path where a source deletes: an original goes only once the log has
/// what became of it.
public final class Removal {
  private static final String LEFT = " Its original is left behind, and goes with the next look.";

  private Removal() {}

  /// Deletes the originals of those that are done. A failure changes no outcome, only its words.
  static List<Outcome> after(Origin origin, Hold hold, List<Outcome> outcomes) {
    if (!origin.source().traits().contains(Source.Trait.REMOVES)) {
      return outcomes;
    }
    List<String> done =
        outcomes.stream()
            .filter(one -> one.kind() == Outcome.Kind.DONE)
            .map(one -> one.letter().id())
            .toList();
    Set<String> left = remove(hold, done);
    return outcomes.stream()
        .map(one ->
            left.contains(one.letter().id())
                ? new Outcome(one.letter(), one.kind(), (one.why() + LEFT).strip())
                : one)
        .toList();
  }

  /// Finishes what a crash left: the source still has these, although the log has them as handled.
  /// Anyone else's redrive would send them again. Returns how many remain.
  public static int ofLeftovers(AuditLog log, Origin origin, Set<String> ids) {
    var there = new ArrayList<String>();
    try (Hold hold = origin.source().hold(ids)) {
      hold.forEach(letter -> there.add(letter.id()));
      int left = remove(hold, there).size();
      if (left < there.size()) {
        log.append(
            Line.REMOVED,
            Body.here(origin.name(), origin.source().identity())
                .with(
                    Map.of(
                        Line.SUMMARY,
                        Words.count(there.size() - left, "original")
                            + " that had been left behind")));
      }
      return left;
    }
  }

  private static Set<String> remove(Hold hold, List<String> ids) {
    try {
      return ids.isEmpty() ? Set.of() : hold.remove(ids);
    } catch (Problem e) {
      return Set.copyOf(ids);
    }
  }
}
