package dev.nixie.ui.inspect;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Console;
import dev.nixie.console.Inspection;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.payload.PayloadText;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/// A letter with everything that the inspector shows of it, worked out off the FX thread.
///
/// @param verdicts what each action would come to; a fix is judged by its edit instead
record Shown(
    LetterRef ref,
    Inspection inspection,
    Highlight payload,
    boolean cut,
    Map<Action, Verdict> verdicts) {

  static Shown of(Console console, LetterRef ref) {
    Inspection inspection = console.inspect(ref);
    PayloadText preview = PayloadText.preview(inspection.payload());
    var verdicts = new EnumMap<Action, Verdict>(Action.class);
    for (Action action : Action.values()) {
      verdicts.put(action, inspection.judge(Request.of(action).withRef("", true)));
    }
    if (preview.cut() && verdicts.get(Action.FIX) instanceof Verdict.Go) {
      verdicts.put(
          Action.FIX, new Verdict.No("It is too large to edit here. Use `nixie fix --set`.", ""));
    }
    return new Shown(
        ref, inspection, Highlight.of(preview.text(), List.of()), preview.cut(), verdicts);
  }

  Verdict verdict(Action action) {
    return requireNonNull(verdicts.get(action));
  }
}
