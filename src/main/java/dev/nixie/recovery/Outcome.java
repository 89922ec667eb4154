package dev.nixie.recovery;

import dev.nixie.letter.LetterRef;

/// What became of one letter of a plan.
///
/// @param why for a refusal; for a letter that is done, what that means, if more is to be said
public record Outcome(LetterRef letter, Kind kind, String why) {
  /// How it ended.
  public enum Kind {
    DONE,
    REFUSED,
    IN_DOUBT
  }

  static Outcome refused(LetterRef letter, String why) {
    return new Outcome(letter, Kind.REFUSED, why);
  }
}
