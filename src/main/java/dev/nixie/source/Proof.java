package dev.nixie.source;

import java.util.List;

/// Where a letter is now, and how the source knows.
///
/// @param ticket in place of an intent's, once the copy has been found at its destination
/// @param returns the ids under which it may have died again, oldest first
public record Proof(Fate fate, String evidence, String ticket, List<String> returns) {
  /// The source cannot tell.
  public static final Proof NONE = new Proof(Fate.UNKNOWN, "");

  /// Dead, because the revive that the log has did not take effect.
  public static final Proof UNSENT = new Proof(Fate.DEAD, "The table never committed the change.");

  public Proof(Fate fate, String evidence) {
    this(fate, evidence, "", List.of());
  }

  /// Where a letter can be.
  public enum Fate {
    DEAD,
    /// Dead, but the source's replayer has been past it.
    PASSED,
    WAITING,
    /// Every consumer of the destination has read it, with whatever result.
    CONSUMED,
    APPLIED,
    /// It died again under another id.
    RETURNED,
    CLOSED,
    /// Retention deleted it.
    EXPIRED,
    UNKNOWN;

    /// Whether the letter itself can still be read and acted on.
    public boolean isDead() {
      return this == DEAD || this == PASSED;
    }

    /// Whether the service has it, or had it.
    public boolean isDelivered() {
      return this == WAITING || this == CONSUMED || this == APPLIED || this == RETURNED;
    }
  }
}
