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
  /// Read by every consumer of its destination, which proves nothing more.
  CONSUMED,
  /// Sent and not back, but the source cannot confirm it.
  QUIET,
  CONFIRMED,
  /// It died again under another id, and that letter is the open one.
  RETURNED,
  SKIPPED,
  SETTLED,
  /// The source's own replayer has been past it.
  REPLAYED,
  /// Retention deleted it before anyone acted.
  EXPIRED,
  /// It left the source without Nixie.
  MOVED_ELSEWHERE;

  /// The states in which a letter needs a person.
  public static final Set<State> UNHANDLED = Set.of(OPEN, DIED_AGAIN, POISONED, BREACHED, IN_DOUBT);

  public static final Set<State> ALL = Set.of(values());

  /// Whether it can be revived, fixed or closed.
  public boolean isOpen() {
    return this == OPEN || this == DIED_AGAIN || this == POISONED || this == REPLAYED;
  }

  public String label() {
    return Words.name(this).replace('-', ' ');
  }
}
