package dev.nixie.cli;

import dev.nixie.triage.Board;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.time.Instant;

/// What was perhaps meant by a selection that picks no letter.
final class NearMiss {
  private NearMiss() {}

  /// A sentence, or nothing.
  static String of(Board board, Selection selection) {
    int elsewhere = board.select(selection.inStates(State.ALL)).count();
    if (elsewhere > 0) {
      return "With --state all it picks " + Words.letters(elsewhere) + ".";
    }
    return board
        .select(Selection.UNHANDLED.inSource(selection.source()))
        .groups(Field.REASON, Instant.now())
        .stream()
        .map(Group::reason)
        .filter(reason ->
            !selection.reasons().contains(reason)
                && selection.reasons().stream().anyMatch(reason::equalsIgnoreCase))
        .findFirst()
        .map(reason -> "Letter case counts: there is a reason " + reason + ".")
        .orElse("");
  }
}
