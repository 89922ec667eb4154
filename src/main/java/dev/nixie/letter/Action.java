package dev.nixie.letter;

import dev.nixie.wording.Words;

/// What an operator can do to a letter.
public enum Action {
  REVIVE("revive", "revived"),
  FIX("fix and revive", "fixed and revived"),
  SKIP("skip", "skipped"),
  SETTLE("settle", "settled"),
  REOPEN("reopen", "reopened"),
  /// Adds the outside reference to a letter that is already settled.
  REFERENCE("add a reference to", "given a reference"),
  /// A person's word on a letter in doubt.
  RESOLVE_SENT("resolve as sent", "resolved as sent"),
  RESOLVE_NOT_SENT("resolve as not sent", "resolved as not sent");

  private final String verb;
  private final String done;

  Action(String verb, String done) {
    this.verb = verb;
    this.done = done;
  }

  public String verb() {
    return verb;
  }

  /// `Revive 3 letters`, `Resolve 3 letters as sent`.
  public String title(String what) {
    return Words.capitalised(
        resolves() ? verb.replace(" as ", " " + what + " as ") : verb + " " + what);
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

  public boolean resolves() {
    return this == RESOLVE_SENT || this == RESOLVE_NOT_SENT;
  }

  /// Whether it changes the log alone, whatever the source.
  public boolean isOnlyLogged() {
    return this == REFERENCE || resolves();
  }

  public boolean needsNote() {
    return this != REVIVE && this != REFERENCE;
  }
}
