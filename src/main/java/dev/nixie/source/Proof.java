package dev.nixie.source;

/// Where a letter is now, and for an applied one how the source knows.
public record Proof(Fate fate, String evidence) {
  /// The source cannot tell.
  public static final Proof NONE = new Proof(Fate.UNKNOWN, "");

  /// Where a letter can be.
  public enum Fate {
    DEAD,
    WAITING,
    APPLIED,
    CLOSED,
    UNKNOWN
  }
}
