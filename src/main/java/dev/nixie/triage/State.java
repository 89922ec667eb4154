package dev.nixie.triage;

import dev.nixie.wording.Words;
import java.util.Set;

/// Where a letter stands. [Standing#state] derives it.
public enum State {
  OPEN,
  /// Open, after a revive.
  DIED_AGAIN,
  /// Died again three times.
  POISONED,
  /// Closed, but live again in its source.
  BREACHED,
  /// An intent with no recorded outcome.
  IN_DOUBT,
  SENT,
  /// Sent and not back, but the source cannot confirm it.
  QUIET,
  CONFIRMED,
  SKIPPED,
  SETTLED,
  /// It left the source without Nixie.
  MOVED_ELSEWHERE;

  /// The states in which a letter needs a person.
  public static final Set<State> UNHANDLED = Set.of(OPEN, DIED_AGAIN, POISONED, BREACHED, IN_DOUBT);

  public static final Set<State> ALL = Set.of(values());

  /// Whether it can be revived, fixed or closed.
  public boolean isOpen() {
    return this == OPEN || this == DIED_AGAIN || this == POISONED;
  }

  public String label() {
    return Words.name(this).replace('-', ' ');
  }
}
