package dev.nixie.triage;

import dev.nixie.audit.Item;
import dev.nixie.audit.Stored;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What the log and the source last said about a letter.
///
/// @param deaths after revives, as the log has them
/// @param turn of its last item in the log; 0 where there is none
/// @param enforced whether its source takes a closed letter out of the dead ones
/// @param copied whether a revive leaves it among the dead ones, where it then proves nothing
public record Standing(
    Stored stored, int deaths, int turn, Proof.Fate fate, boolean enforced, boolean copied) {
  private static final int POISON = 3;

  public static Standing of(@Nullable Item last, Proof.Fate fate, Set<Source.Trait> traits) {
    return new Standing(
        last == null ? Stored.OPEN : last.state(),
        last == null ? 0 : last.detail().deaths(),
        last == null ? 0 : last.turn(),
        fate,
        traits.contains(Source.Trait.ENFORCES),
        traits.contains(Source.Trait.COPIES));
  }

  Standing with(Proof.Fate now) {
    return new Standing(stored, deaths, turn, now, enforced, copied);
  }

  Standing afterDeaths(int count) {
    return new Standing(stored, count, turn, fate, enforced, copied);
  }

  public Standing as(Stored other) {
    return new Standing(other, deaths, turn, fate, enforced, copied);
  }

  public Standing atTurn(int other) {
    return new Standing(stored, deaths, other, fate, enforced, copied);
  }

  Standing unlogged() {
    return new Standing(Stored.OPEN, 0, 0, fate, enforced, copied);
  }

  /// Whether its original is deleted once it is handled.
  boolean isRemoved() {
    return copied && enforced;
  }

  /// With a death that the log has yet to record.
  public int allDeaths() {
    return deaths + (stored == Stored.SENT && isBack() ? 1 : 0);
  }

  /// The one place where a state is derived.
  public State state() {
    return switch (stored) {
      case OPEN ->
          switch (fate) {
            case DEAD -> open();
            case PASSED -> State.REPLAYED;
            case EXPIRED -> State.EXPIRED;
            default -> State.MOVED_ELSEWHERE;
          };
      case INTENT -> fate.isDelivered() ? sent() : State.IN_DOUBT;
      case SENT -> isBack() ? open() : sent();
      case CONFIRMED -> isBack() ? open() : State.CONFIRMED;
      case RETURNED -> State.RETURNED;
      case SKIPPED -> isBreached() ? State.BREACHED : State.SKIPPED;
      case SETTLED -> isBreached() ? State.BREACHED : State.SETTLED;
    };
  }

  /// `died again ×2`.
  public String label() {
    return state().label() + (state() == State.DIED_AGAIN ? " ×" + allDeaths() : "");
  }

  private boolean isBack() {
    return fate == Proof.Fate.DEAD && !copied;
  }

  private boolean isBreached() {
    return fate.isDelivered() || (isBack() && enforced);
  }

  private State sent() {
    return switch (fate) {
      case WAITING -> State.SENT;
      case CONSUMED -> State.CONSUMED;
      case APPLIED -> State.CONFIRMED;
      case RETURNED -> State.RETURNED;
      default -> State.QUIET;
    };
  }

  private State open() {
    return allDeaths() == 0 ? State.OPEN : allDeaths() < POISON ? State.DIED_AGAIN : State.POISONED;
  }
}
