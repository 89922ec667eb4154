package dev.nixie.audit;

/// The states that the log stores. All others are derived.
public enum Stored {
  OPEN,
  INTENT,
  SENT,
  CONFIRMED,
  /// It died again under another id, which carries its history on.
  RETURNED,
  SKIPPED,
  SETTLED;

  public boolean isAwaited() {
    return this == INTENT || this == SENT;
  }

  /// Whether nothing can make it open again under this id, where a source deletes its originals.
  public boolean isHandled() {
    return this != OPEN && this != INTENT;
  }

  public boolean isClosed() {
    return this == SKIPPED || this == SETTLED;
  }
}
