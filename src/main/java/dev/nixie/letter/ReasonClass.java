package dev.nixie.letter;

/// Whether trying again can help. Unknown is never treated as transient.
public enum ReasonClass {
  PERMANENT,
  TRANSIENT,
  UNKNOWN
}
