package dev.nixie.letter;

/// What an operator can do to a letter.
public enum Action {
  REVIVE("revive", "revived"),
  FIX("fix and revive", "fixed and revived"),
  SKIP("skip", "skipped"),
  SETTLE("settle", "settled"),
  REOPEN("reopen", "reopened"),
  /// Adds the outside reference to a letter that is already settled.
  REFERENCE("add a reference to", "given a reference");

  private final String verb;
  private final String done;

  Action(String verb, String done) {
    this.verb = verb;
    this.done = done;
  }

  public String verb() {
    return verb;
  }

  public String done() {
    return done;
  }

  public boolean sends() {
    return this == REVIVE || this == FIX;
  }

  public boolean closes() {
    return this == SKIP || this == SETTLE;
  }

  public boolean needsNote() {
    return this != REVIVE && this != REFERENCE;
  }
}
