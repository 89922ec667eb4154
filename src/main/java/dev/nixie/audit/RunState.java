package dev.nixie.audit;

/// Where a run stands.
public enum RunState {
  RUNNING,
  PAUSED,
  /// For a person's go-ahead.
  WAITING,
  /// Too many of its letters died again.
  HALTED,
  STOPPED,
  DONE;

  public boolean isOver() {
    return this == STOPPED || this == DONE;
  }
}
