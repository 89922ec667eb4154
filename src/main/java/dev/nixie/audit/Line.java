package dev.nixie.audit;

import dev.nixie.letter.Action;
import dev.nixie.letter.Mask;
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
/// @param run 0 where it belongs to none
public record Line(
    long seq,
    int n,
    Instant at,
    String user,
    String action,
    long run,
    Body body,
    @Nullable Item item) {
  /// How an intent ended, by the word of the run that made it.
  public static final String SENT = "sent";

  public static final String NOT_SENT = "not-sent";

  /// The copy of a letter in doubt was found at its destination.
  public static final String FOUND = "found";

  /// A reopened letter is among the dead ones again, under a new id.
  public static final String PUT_BACK = "put-back";

  /// Originals that a crash had left behind were deleted.
  public static final String REMOVED = "removed";

  public static final String BROWSE = "browse";
  public static final String ADVANCE = "advance";
  public static final String ADVANCE_FAILED = "advance-failed";
  public static final String CONFIRMED = "confirmed";
  public static final String DIED_AGAIN = "died-again";
  public static final String ACKNOWLEDGE = "acknowledge";
  public static final String CLASSIFY = "classify";
  public static final String REVEAL = "reveal";
  public static final String PURGE = "purge";
  public static final String FOUR_EYES = "four-eyes";

  public static final String INCIDENT_OPEN = "incident-open";
  public static final String INCIDENT_CLOSE = "incident-close";
  public static final String NOTE = "note";
  public static final String CENSUS = "census";

  /// What happens to a run.
  public static final String PLAN = "plan";

  public static final String EXTEND = "extend";
  public static final String PAUSE = "pause";
  public static final String RESUME = "resume";
  public static final String TAKE_OVER = "take-over";
  public static final String WAIT = "wait";
  public static final String GO_AHEAD = "go-ahead";
  public static final String PACE = "pace";
  public static final String HALT = "halt";
  public static final String HOLD = "hold";
  public static final String APPROVE = "approve";
  public static final String OVERRIDE = "override";
  public static final String STOP = "stop";

  /// What an autopilot does, and what is done to it.
  public static final String AUTOPILOT = "autopilot";

  public static final String DETECTED = "detected";
  public static final String DECIDED = "decided";
  public static final String ACTED = "acted";
  public static final String VERIFIED = "verified";
  public static final String ESCALATED = "escalated";
  public static final String CONTAIN = "contain";
  public static final String RELEASE = "release";

  /// The key of an entry's `about` that says in words what happened.
  public static final String SUMMARY = "summary";

  /// Every action that a line can have.
  public static List<String> actions() {
    return Stream.concat(
            Stream.of(Action.values()).map(Words::name),
            Stream.of(
                SENT,
                NOT_SENT,
                FOUND,
                PUT_BACK,
                REMOVED,
                BROWSE,
                CONFIRMED,
                DIED_AGAIN,
                ADVANCE,
                ADVANCE_FAILED,
                ACKNOWLEDGE,
                CLASSIFY,
                PLAN,
                EXTEND,
                PAUSE,
                RESUME,
                TAKE_OVER,
                WAIT,
                GO_AHEAD,
                PACE,
                HALT,
                STOP,
                AUTOPILOT,
                DETECTED,
                DECIDED,
                ACTED,
                VERIFIED,
                ESCALATED,
                CONTAIN,
                RELEASE,
                REVEAL,
                PURGE,
                FOUR_EYES,
                INCIDENT_OPEN,
                INCIDENT_CLOSE,
                NOTE,
                CENSUS,
                HOLD,
                APPROVE,
                OVERRIDE))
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
        .orElseGet(() ->
            switch (action) {
              case HOLD -> "held for approval";
              case OVERRIDE -> "overridden by " + user;
              case APPROVE, BROWSE, NOTE, ACKNOWLEDGE, ADVANCE, PAUSE, RESUME, RELEASE ->
                  action + "d by " + user;
              case PLAN -> "planned by " + user;
              case AUTOPILOT -> "switched on by " + user;
              case GO_AHEAD -> "given the go-ahead by " + user;
              case PACE ->
                  "set to "
                      + (body.about(SUMMARY).isEmpty() ? "all at once" : body.about(SUMMARY))
                      + " by "
                      + user;
              case HALT -> "halted";
              case WAIT -> "began to wait";
              case EXTEND -> "took new arrivals";
              case CONTAIN -> "contained by " + user;
              case STOP -> "stopped by " + user;
              case TAKE_OVER -> "taken over by " + user;
              default -> action.replace('-', ' ');
            });
  }

  /// The note, with whatever else was stated or proved.
  public String remarks() {
    return Words.dotted(
        item == null && run > 0 ? "run " + run : "",
        body.about(SUMMARY),
        stated(),
        item == null ? "" : Mask.USUAL.text(item.detail().receipt()),
        action.equals(DIED_AGAIN) && item != null
            ? Mask.USUAL.text(item.detail().facts().reasonOrNone())
            : "");
  }

  /// What the person said.
  public String stated() {
    return Words.dotted(
        body.note(),
        body.ref().isEmpty() ? "" : "ref " + body.ref(),
        body.causesFixed().isEmpty() ? "" : "cause fixed: " + String.join(", ", body.causesFixed()),
        body.allAtOnce() ? "all at once" : "");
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

  /// Whether it lets a held run go.
  public boolean isClearance() {
    return action.equals(APPROVE) || action.equals(OVERRIDE);
  }
}
