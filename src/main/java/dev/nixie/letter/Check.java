package dev.nixie.letter;

import dev.nixie.problem.Problem;
import java.util.Set;

/// Something that holds for a letter and bears on actions. One that neither refuses nor warns is a
/// reassurance.
///
/// @param singly whether what it warns of may be done to one letter at a time only
/// @param outage whether it refuses only because it could not be made; that stops a whole run, and
///   says nothing against the letter
public record Check(
    String say, Set<Action> refuses, Set<Action> warns, boolean singly, boolean outage) {
  private static final Set<Action> SENDS = Set.of(Action.REVIVE, Action.FIX);

  public Check(String say, Set<Action> refuses, Set<Action> warns) {
    this(say, refuses, warns, false, false);
  }

  public static Check fine(String say) {
    return new Check(say, Set.of(), Set.of());
  }

  public static Check refusingSends(String say) {
    return new Check(say, SENDS, Set.of());
  }

  public static Check warningOfSends(String say) {
    return new Check(say, Set.of(), SENDS);
  }

  public static Check outage(Problem problem) {
    return new Check(Problem.describe(problem), SENDS, Set.of(), false, true);
  }

  public boolean isFine() {
    return refuses.isEmpty() && warns.isEmpty();
  }
}
