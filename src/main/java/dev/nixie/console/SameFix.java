package dev.nixie.console;

import dev.nixie.letter.Bytes;
import dev.nixie.payload.Edit;
import dev.nixie.recovery.Plan;
import dev.nixie.triage.Board;
import dev.nixie.triage.Listing;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import java.util.List;
import java.util.Optional;

/// A hand fix of one letter, as an edit for the rest of its group.
///
/// @param others oldest first
public record SameFix(Edit edit, Selection group, List<Row> others) {
  /// Empty unless the plan was a hand fix, the edit can be put in steps, and there are others.
  public static Optional<SameFix> after(Plan plan, Board board) {
    Edit byHand = plan.request().edit();
    Row fixed = plan.going().getFirst();
    if (byHand == null || fixed.letter().contents() == null) {
      return Optional.empty();
    }
    Bytes before = fixed.origin().rules().decode(fixed.letter().payload()).text();
    Selection group =
        Selection.UNHANDLED
            .inSource(fixed.origin().name())
            .withReason(fixed.facts().reasonOrNone());
    Listing others = board.select(group).without(fixed.ref()).sorted(Sort.OLDEST_FIRST);
    return Edit.between(before, byHand.apply(before))
        .filter(_ -> !others.isEmpty())
        .map(edit -> new SameFix(edit, group, others));
  }
}
