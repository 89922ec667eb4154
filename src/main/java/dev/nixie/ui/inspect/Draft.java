package dev.nixie.ui.inspect;

import dev.nixie.console.Inspection;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Diff;
import dev.nixie.payload.Edit;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Judge;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import dev.nixie.triage.Row;
import org.jspecify.annotations.Nullable;

/// An edit that has not been sent. It outlives refreshes and changes of selection.
///
/// @param base the letter as it was when the edit began; a fix is guarded on that
record Draft(Row base, String text, String note) {

  /// What the draft would come to, worked out off the FX thread.
  ///
  /// @param edit null where the text is not JSON and must be
  record Review(Highlight highlight, Diff diff, @Nullable Edit edit, Verdict verdict) {}

  Review review(Inspection now) {
    Highlight highlight = Highlight.of(text, base.origin().rules().locked());
    try {
      Edit edit = Edit.rewrite(text);
      Bytes before = base.origin().rules().decode(base.letter().payload()).text();
      Diff diff = Diff.between(before, edit.apply(before), 0, Mask.NONE);
      Verdict verdict = Judge.judge(Request.of(Action.FIX).withEdit(edit), base, now.dossier());
      return new Review(highlight, diff, edit, verdict);
    } catch (Problem e) {
      return new Review(highlight, Diff.NONE, null, new Verdict.No(Problem.describe(e), ""));
    }
  }

  /// Whether the letter is still open, but no longer as it was when the edit began.
  boolean isBehind(Inspection now) {
    Row row = now.row();
    return row != null
        && row.state().isOpen()
        && !(row.letter().version().equals(base.letter().version())
            && row.standing().turn() == base.standing().turn());
  }
}
