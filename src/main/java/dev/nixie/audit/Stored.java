package dev.nixie.audit;

/// The states that the log stores. All others are derived.
public enum Stored {
  OPEN,
  INTENT,
  SENT,
  CONFIRMED,
  SKIPPED,
  SETTLED;

  public boolean isClosed() {
    return this == SKIPPED || this == SETTLED;
  }
}
