package dev.nixie.audit;

import dev.nixie.problem.Problem;

/// What this login can do with the log right now.
///
/// @param why the reason that it cannot write, with a way forward; empty for an operator
public record Access(Level level, String user, Head head, String why) {
  /// From least to most.
  public enum Level {
    /// The profile names no database for it.
    NOWHERE,
    /// Its database does not have it yet.
    ABSENT,
    DOWN,
    UNREADABLE,
    VIEWER,
    /// The log has lost entries. Writing waits until a person acknowledges that.
    SHRUNK,
    OPERATOR
  }

  public boolean canRead() {
    return level.compareTo(Level.VIEWER) >= 0;
  }

  public boolean canWrite() {
    return level == Level.OPERATOR;
  }

  public void requireRead() {
    if (!canRead()) {
      throw new Problem(why);
    }
  }

  public void requireWrite() {
    if (!canWrite()) {
      throw new Problem(why + " Nothing was changed.");
    }
  }
}
