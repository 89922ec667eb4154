package dev.nixie.audit;

import dev.nixie.letter.Action;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One letter of one entry. An entry about the log itself has no item.
///
/// @param n the item's place in its entry, from 1; 0 where there is none
/// @param action an [Action]'s name, or one of the constants here
public record Line(
    long seq, int n, Instant at, String user, String action, Body body, @Nullable Item item) {
  /// How an intent ended, by the word of the run that made it.
  public static final String SENT = "sent";

  public static final String NOT_SENT = "not-sent";

  /// The copy of a letter in doubt was found at its destination.
  public static final String FOUND = "found";

  public static final String ADVANCE = "advance";
  public static final String ADVANCE_FAILED = "advance-failed";
  public static final String CONFIRMED = "confirmed";
  public static final String DIED_AGAIN = "died-again";
  public static final String ACKNOWLEDGE = "acknowledge";

  /// Every action that a line can have.
  public static List<String> actions() {
    return Stream.concat(
            Stream.of(Action.values()).map(Words::name),
            Stream.of(
                SENT, NOT_SENT, FOUND, CONFIRMED, DIED_AGAIN, ADVANCE, ADVANCE_FAILED, ACKNOWLEDGE))
        .toList();
  }

  /// What a person did. Empty for an outcome that Nixie only observed.
  public Optional<Action> decision() {
    return Stream.of(Action.values()).filter(one -> Words.name(one).equals(action)).findFirst();
  }

  /// `settled by ana`, `died again`.
  public String what() {
    return decision()
        .map(decision -> decision.done() + " by " + user)
        .orElse(
            action.equals(ACKNOWLEDGE) || action.equals(ADVANCE)
                ? action + "d by " + user
                : action.replace('-', ' '));
  }

  /// The note, with whatever else was stated or proved.
  public String remarks() {
    return Words.dotted(
        body.note(),
        body.ref().isEmpty() ? "" : "ref " + body.ref(),
        body.causesFixed().isEmpty() ? "" : "cause fixed: " + String.join(", ", body.causesFixed()),
        body.allAtOnce() ? "all at once" : "",
        item == null ? "" : item.detail().receipt(),
        action.equals(DIED_AGAIN) && item != null ? item.detail().facts().reasonOrNone() : "");
  }

  /// `Settled by ana at 2027-01-02 05:48:00 UTC, ref PSP-1: "paid by hand".`
  public String sentence() {
    return Words.capitalised(what())
        + " at "
        + Times.full(at)
        + (body.ref().isEmpty() ? "" : ", ref " + body.ref())
        + (body.note().isEmpty() ? "" : ": \"" + Words.clipped(body.note(), 200) + "\"")
        + ".";
  }
}
