package dev.nixie.recovery;

import dev.nixie.letter.Action;
import dev.nixie.wording.Words;

/// A run's letters by what became of them. The parts always add up to the total.
///
/// @param waiting sent with no outcome yet; for an action that sends nothing, done
public record Tally(
    int total, int confirmed, int waiting, int diedAgain, int inDoubt, int refused) {
  public int done() {
    return confirmed + waiting + diedAgain;
  }

  public int left() {
    return total - done() - inDoubt - refused;
  }

  /// `555 confirmed · 50 sent, waiting · 57,599 not sent yet`.
  ///
  /// @param confirms whether the run's sources can prove that a letter was applied
  public String sentence(Action action, boolean confirms) {
    return Words.dotted(
        part(confirmed, "confirmed"),
        part(waiting, waitingAs(action, confirms)),
        part(diedAgain, "died again"),
        part(inDoubt, "in doubt"),
        part(refused, "refused"),
        part(left(), action.sends() ? "not sent" : "not tried"));
  }

  /// What the letters in `waiting` are called.
  public static String waitingAs(Action action, boolean confirms) {
    return !action.sends()
        ? action.done()
        : confirms ? "sent, waiting" : "sent; nothing can confirm";
  }

  private static String part(int count, String what) {
    return count == 0 ? "" : Words.number(count) + " " + what;
  }
}
