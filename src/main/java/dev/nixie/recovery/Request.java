package dev.nixie.recovery;

import dev.nixie.letter.Action;
import dev.nixie.payload.Edit;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// What an operator asks for.
///
/// @param ref the outside reference of a settlement
/// @param edit for a fix
/// @param causesFixed the reasons whose cause the operator states to be fixed
/// @param correcting whether a reference may replace an earlier one
public record Request(
    Action action,
    String note,
    String ref,
    @Nullable Edit edit,
    Set<String> causesFixed,
    boolean correcting,
    Pace pace,
    Extent extent) {
  private static final int MAX_TEXT = 10_000;

  /// How much of a selection goes.
  ///
  /// @param max letters in all
  /// @param idle new arrivals are taken too, until none has come for this long; null takes none
  public record Extent(int max, @Nullable Duration idle, Oversight oversight) {
    public static final Extent ALL = new Extent(Integer.MAX_VALUE, null, Oversight.EACH);
  }

  /// How closely a person looks.
  public enum Oversight {
    /// At the one letter.
    EACH,
    /// At a plan of many.
    PLAN,
    /// Not at all, so a letter with a hazard must wait for them.
    NONE
  }

  public static Request of(Action action) {
    return new Request(action, "", "", null, Set.of(), false, Pace.DEFAULT, Extent.ALL);
  }

  public Request withNote(String text) {
    return new Request(action, text.strip(), ref, edit, causesFixed, correcting, pace, extent);
  }

  public Request withRef(String text, boolean replace) {
    return new Request(action, note, text.strip(), edit, causesFixed, replace, pace, extent);
  }

  public Request withEdit(Edit change) {
    return new Request(action, note, ref, change, causesFixed, correcting, pace, extent);
  }

  public Request withCausesFixed(Set<String> reasons) {
    return new Request(action, note, ref, edit, Set.copyOf(reasons), correcting, pace, extent);
  }

  public Request withPace(Pace limits) {
    return new Request(action, note, ref, edit, causesFixed, correcting, limits, extent);
  }

  public Request withExtent(int max, @Nullable Duration idle) {
    return with(new Extent(max, idle, extent.oversight));
  }

  public Request unattended() {
    return overseen(Oversight.NONE);
  }

  Request inBulk() {
    return isBulk() ? this : overseen(Oversight.PLAN);
  }

  boolean isBulk() {
    return extent.oversight != Oversight.EACH;
  }

  private Request overseen(Oversight how) {
    return with(new Extent(extent.max, extent.idle, how));
  }

  private Request with(Extent other) {
    return new Request(action, note, ref, edit, causesFixed, correcting, pace, other);
  }

  /// What the operator has yet to type, if anything.
  public Optional<String> incomplete() {
    if (action.needsNote() && note.isEmpty()) {
      return Optional.of("A note is needed: say why, for the review.");
    } else if (action == Action.FIX && edit == null) {
      return Optional.of("A fix needs an edit.");
    } else if (action == Action.REFERENCE && ref.isEmpty()) {
      return Optional.of("The reference is empty.");
    } else if (note.length() > MAX_TEXT || ref.length() > MAX_TEXT) {
      return Optional.of(
          "A note or reference holds " + Words.number(MAX_TEXT) + " characters at most.");
    }
    return Optional.empty();
  }
}
