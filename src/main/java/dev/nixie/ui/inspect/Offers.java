package dev.nixie.ui.inspect;

import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Check;
import dev.nixie.letter.ReasonClass;
import dev.nixie.recovery.Verdict;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.ui.kit.Tone;
import java.util.Collections;
import java.util.Set;

/// Decides which findings and buttons a letter gets.
final class Offers {
  private Offers() {}

  static void forLetter(ActionBar bar, Shown shown, Row row) {
    if (row.standing().stored().isClosed()) {
      offer(bar, shown, Action.REOPEN, "Reopen…", false);
      if (row.standing().stored() == Stored.SETTLED) {
        boolean has = !shown.inspection().dossier().reference().isEmpty();
        offer(bar, shown, Action.REFERENCE, has ? "Change reference…" : "Add reference…", !has);
      }
    } else if (row.state() == State.IN_DOUBT) {
      offer(bar, shown, Action.RESOLVE_SENT, "It was sent…", false);
      offer(bar, shown, Action.RESOLVE_NOT_SENT, "It was not sent…", false);
    } else if (row.state().isOpen()) {
      String route = row.letter().envelope().route();
      if (!route.isEmpty()) {
        bar.say(Tone.PLAIN, "A revive goes to " + route);
      }
      checks(bar, row, Set.of(Action.values()));
      Verdict revive = shown.verdict(Action.REVIVE);
      boolean plain = revive instanceof Verdict.Go go && go.hazards().isEmpty();
      boolean fixFirst =
          shown.verdict(Action.FIX) instanceof Verdict.Go
              && revive instanceof Verdict.No no
              && (no.cause().isEmpty() || row.reasonClass() == ReasonClass.PERMANENT);
      offer(bar, shown, Action.REVIVE, plain ? "Revive" : "Revive…", !fixFirst);
      offer(bar, shown, Action.FIX, "Fix…", fixFirst);
      offer(bar, shown, Action.SKIP, "Skip…", false);
      offer(bar, shown, Action.SETTLE, "Settle…", false);
    }
  }

  static void forDraft(ActionBar bar, Draft draft, Draft.Review review) {
    checks(bar, draft.base(), Set.of(Action.FIX));
    switch (review.verdict()) {
      case Verdict.Go go -> {
        String kind = draft.base().shown().kind();
        bar.say(Tone.GOOD, "The edit passes the rules" + (kind.isEmpty() ? "" : " for " + kind));
        go.hazards().forEach(hazard -> bar.say(Tone.WARNING, hazard));
      }
      case Verdict.No no -> {
        boolean untouched = review.edit() != null && review.diff().lines().isEmpty();
        bar.say(untouched ? Tone.PLAIN : Tone.BAD, no.why());
      }
    }
  }

  /// The plan sorts out which of them can take the action.
  static void forMany(ActionBar bar, Set<State> states, String readOnly) {
    if (states.stream().anyMatch(State::isOpen)) {
      bar.offer(Action.REVIVE, "Revive…", true, readOnly);
      bar.offer(Action.FIX, "Fix…", false, readOnly);
      bar.offer(Action.SKIP, "Skip…", false, readOnly);
      bar.offer(Action.SETTLE, "Settle…", false, readOnly);
    } else if (states.equals(Set.of(State.SETTLED))) {
      bar.offer(Action.REFERENCE, "Add reference…", false, readOnly);
    }
    if (states.contains(State.IN_DOUBT) && states.stream().noneMatch(State::isOpen)) {
      bar.offer(Action.RESOLVE_SENT, "They were sent…", false, readOnly);
      bar.offer(Action.RESOLVE_NOT_SENT, "They were not…", false, readOnly);
    }
    if (!Collections.disjoint(states, Set.of(State.SKIPPED, State.SETTLED, State.BREACHED))) {
      bar.offer(Action.REOPEN, "Reopen…", false, readOnly);
    }
  }

  private static void checks(ActionBar bar, Row row, Set<Action> actions) {
    for (Check check : row.letter().checks()) {
      if (check.isFine()) {
        bar.say(Tone.GOOD, check.say());
      } else if (!Collections.disjoint(check.refuses(), actions)) {
        bar.say(Tone.BAD, check.say());
      } else if (!Collections.disjoint(check.warns(), actions)) {
        bar.say(Tone.WARNING, prefix(check, actions) + check.say());
      }
    }
  }

  /// A warning about closing must not read as one about the letter itself.
  private static String prefix(Check check, Set<Action> actions) {
    boolean closing = actions.size() > 1 && check.warns().stream().allMatch(Action::closes);
    return closing ? "If it is skipped or settled: " : "";
  }

  /// A revive that only waits for the operator's word on its cause stays on offer.
  private static void offer(ActionBar bar, Shown shown, Action action, String text, boolean main) {
    String whyNot =
        shown.verdict(action) instanceof Verdict.No no && no.cause().isEmpty() ? no.why() : "";
    bar.offer(action, text, main, whyNot);
  }
}
