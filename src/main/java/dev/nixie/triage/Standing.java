package dev.nixie.triage;

import dev.nixie.audit.Item;
import dev.nixie.audit.Stored;
import dev.nixie.source.Proof;
import org.jspecify.annotations.Nullable;

/// What the log and the source last said about a letter.
///
/// @param deaths after revives, as the log has them
/// @param turn of its last item in the log; 0 where there is none
/// @param enforced whether its source takes a closed letter out of the dead ones
public record Standing(Stored stored, int deaths, int turn, Proof.Fate fate, boolean enforced) {
  private static final int POISON = 3;

  public static Standing of(@Nullable Item last, Proof.Fate fate, boolean enforced) {
    return last == null
        ? new Standing(Stored.OPEN, 0, 0, fate, enforced)
        : new Standing(last.state(), last.detail().deaths(), last.turn(), fate, enforced);
  }

  Standing with(Proof.Fate now) {
    return new Standing(stored, deaths, turn, now, enforced);
  }

  /// With a death that the log has yet to record.
  public int allDeaths() {
    return deaths + (stored == Stored.SENT && fate == Proof.Fate.DEAD ? 1 : 0);
  }

  /// The one place where a state is derived.
  public State state() {
    boolean dead = fate == Proof.Fate.DEAD;
    return switch (stored) {
      case INTENT -> State.IN_DOUBT;
      case OPEN -> dead ? open() : State.MOVED_ELSEWHERE;
      case CONFIRMED -> dead ? open() : State.CONFIRMED;
      case SENT ->
          switch (fate) {
            case DEAD -> open();
            case WAITING -> State.SENT;
            case APPLIED -> State.CONFIRMED;
            case CLOSED, UNKNOWN -> State.QUIET;
          };
      case SKIPPED -> isBreached() ? State.BREACHED : State.SKIPPED;
      case SETTLED -> isBreached() ? State.BREACHED : State.SETTLED;
    };
  }

  /// `died again ×2`.
  public String label() {
    return state().label() + (state() == State.DIED_AGAIN ? " ×" + allDeaths() : "");
  }

  private boolean isBreached() {
    return fate == Proof.Fate.WAITING
        || fate == Proof.Fate.APPLIED
        || (fate == Proof.Fate.DEAD && enforced);
  }

  private State open() {
    return allDeaths() == 0 ? State.OPEN : allDeaths() < POISON ? State.DIED_AGAIN : State.POISONED;
  }
}
