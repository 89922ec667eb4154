package dev.nixie.recovery;

import dev.nixie.audit.RunState;
import dev.nixie.letter.Action;
import dev.nixie.wording.Words;

/// How a run left this process's hands. The counts are of this stretch of it, and add up to the
/// letters that it had before it, with those that the plan left out.
///
/// @param run 0 where no letter could go, so that there was none
/// @param failure what ended it early, or nothing
/// @param broken whether that was a fault, and not a halt or somebody's decision
public record Report(
    long run,
    RunState state,
    Action action,
    int done,
    int refused,
    int inDoubt,
    int untried,
    String failure,
    boolean broken) {
  public boolean isAllDone() {
    return refused == 0 && inDoubt == 0 && untried == 0 && failure.isEmpty();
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
