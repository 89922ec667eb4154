package dev.nixie.letter;

import java.util.Set;

/// Something that holds for a letter and bears on actions. One that neither refuses nor warns is a
/// reassurance.
public record Check(String say, Set<Action> refuses, Set<Action> warns) {
  public static Check fine(String say) {
    return new Check(say, Set.of(), Set.of());
  }

  public boolean isFine() {
    return refuses.isEmpty() && warns.isEmpty();
  }
}
