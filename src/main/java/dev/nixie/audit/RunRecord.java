package dev.nixie.audit;

import dev.nixie.wording.Words;
import java.time.Duration;

/// A run as the log has it.
///
/// @param first the entry that began it
/// @param last the entry that set its state
/// @param quiet since its holder was last heard, by the database's clock
/// @param pace JSON, like `progress`
public record RunRecord(
    Line first,
    Line last,
    RunState state,
    int epoch,
    Duration quiet,
    String pace,
    String progress) {
  /// `nixie.steer` lets a run be taken over after this.
  public static final Duration SILENCE = Duration.ofSeconds(10);

  public long id() {
    return first.seq();
  }

  public Lease lease() {
    return new Lease(id(), epoch);
  }

  public boolean isSilent() {
    return state == RunState.RUNNING && quiet.compareTo(SILENCE) > 0;
  }

  public boolean isLive() {
    return state == RunState.RUNNING && !isSilent();
  }

  public boolean isAutopilot() {
    return first.action().equals(Line.AUTOPILOT);
  }

  /// Whether it stands still because it needed a second login's approval.
  public boolean isHeld() {
    return state == RunState.PAUSED && last.action().equals(Line.HOLD);
  }

  /// Its state, or `silent`, or `held`.
  public String label() {
    return isSilent() ? "silent" : isHeld() ? "held" : Words.name(state);
  }

  /// `ana on jump-1`.
  public String holder() {
    return last.user() + " on " + last.body().host();
  }
}
