package dev.nixie.recovery;

import dev.nixie.letter.Action;
import dev.nixie.payload.Edit;
import dev.nixie.wording.Words;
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
    Pace pace) {
  private static final int MAX_TEXT = 10_000;

  /// How much of a selection goes, and how fast.
  ///
  /// @param max letters in all
  /// @param maxRate letters a second
  public record Pace(int max, double maxRate, boolean allAtOnce) {
    public static final Pace DEFAULT = new Pace(Integer.MAX_VALUE, Double.POSITIVE_INFINITY, false);
  }

  public static Request of(Action action) {
    return new Request(action, "", "", null, Set.of(), false, Pace.DEFAULT);
  }

  public Request withNote(String text) {
    return new Request(action, text.strip(), ref, edit, causesFixed, correcting, pace);
  }

  public Request withRef(String text, boolean replace) {
    return new Request(action, note, text.strip(), edit, causesFixed, replace, pace);
  }

  public Request withEdit(Edit change) {
    return new Request(action, note, ref, change, causesFixed, correcting, pace);
  }

  public Request withCausesFixed(Set<String> reasons) {
    return new Request(action, note, ref, edit, Set.copyOf(reasons), correcting, pace);
  }

  public Request withPace(Pace limits) {
    return new Request(action, note, ref, edit, causesFixed, correcting, limits);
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
