package dev.nixie.recovery;

import dev.nixie.letter.Action;
import dev.nixie.wording.Words;

/// How a run ended. The counts add up to the plan, with the letters that it left out.
///
/// @param failure what stopped the run early, or nothing
public record Report(
    Action action, int done, int refused, int inDoubt, int untried, String failure) {
  public boolean isAllDone() {
    return refused == 0 && inDoubt == 0 && untried == 0;
  }

  /// `3 letters revived, 1 refused.`
  public String sentence() {
    return (done == 0 ? "Nothing was" : Words.letters(done))
        + " "
        + action.done()
        + (refused == 0 ? "" : "; " + Words.number(refused) + " refused")
        + (inDoubt == 0 ? "" : "; " + Words.number(inDoubt) + " in doubt")
        + (untried == 0 ? "" : "; " + Words.number(untried) + " not tried")
        + ".";
  }
}
