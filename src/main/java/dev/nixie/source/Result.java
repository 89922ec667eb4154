package dev.nixie.source;

import dev.nixie.letter.Letter;

/// What became of one change. Losing a race is a result, not an exception.
public sealed interface Result {
  String id();

  /// It took effect.
  ///
  /// @param letter as the action left it
  /// @param mark what it will bear if it dies again
  /// @param receipt what was done, in words for the log
  /// @param ticket what [Source#trace] needs in order to follow it; or empty
  record Done(Letter letter, String mark, String receipt, String ticket) implements Result {
    @Override
    public String id() {
      return letter.id();
    }
  }

  record Refused(String id, String why) implements Result {}

  /// It may have taken effect, or may yet.
  record Unsure(String id, String why) implements Result {}

  /// Someone else holds the letter or has just changed it. Looking again will tell who.
  record Contended(String id) implements Result {}
}
