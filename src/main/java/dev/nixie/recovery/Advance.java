package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.problem.Problem;
import dev.nixie.source.Replayer;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/// Moves a source's replayer past the letters that were handled here, so that it does not resend
/// them.
public record Advance(Origin origin, Replayer replayer, Replayer.Backlog backlog) {
  /// Empty where the source has no replayer, or that would resend nothing handled.
  public static Optional<Advance> of(Origin origin, Supplier<Set<String>> handled) {
    return origin
        .source()
        .replayer()
        .map(replayer -> new Advance(origin, replayer, replayer.backlog(handled.get())))
        .filter(advance -> advance.backlog.resends() > 0);
  }

  public boolean isPossible() {
    return backlog.passable() > 0;
  }

  public String sentence() {
    int behind = backlog.resends() - backlog.passable();
    return "%s: %s would still resend %s handled here."
            .formatted(origin.name(), replayer.name(), Words.letters(backlog.resends()))
        + (isPossible() ? " It can be advanced past " + Words.number(backlog.passable()) + "." : "")
        + (behind == 0 ? "" : " For " + Words.number(behind) + ", an open letter comes first.");
  }

  /// The entry comes first, so that the replayer never moves without one.
  public void carryOut(AuditLog log, String note) {
    log.access().requireWrite();
    String move =
        "%s from %s to %s, past %s"
            .formatted(
                replayer.name(), backlog.from(), backlog.to(), Words.letters(backlog.passable()));
    append(log, Line.ADVANCE, Words.dotted(note.strip(), move));
    try {
      replayer.advance(backlog);
    } catch (Problem e) {
      append(log, Line.ADVANCE_FAILED, Problem.describe(e));
      throw e;
    }
  }

  private void append(AuditLog log, String action, String note) {
    log.append(action, Body.here(origin.name(), origin.source().identity()).noting(note));
  }
}
