package dev.nixie.recovery.pace;

import java.util.BitSet;
import java.util.Optional;

/// Which of a run's letters died again, by their place in the order sent. The order in which
/// outcomes arrive would mislead, since a failure is often known before the successes around it.
final class Deaths {
  static final int WINDOW = 50;

  /// One in five may die.
  private static final int SHARE = 5;

  private final BitSet places = new BitSet();
  private int worst;

  void add(int place) {
    places.set(place);
    int first = Math.max(0, place - WINDOW + 1);
    for (int from = places.nextSetBit(first);
        from >= 0 && from <= place;
        from = places.nextSetBit(from + 1)) {
      worst = Math.max(worst, places.get(from, from + WINDOW).cardinality());
    }
  }

  /// Why the run must halt, if it must.
  ///
  /// @param trial how many letters the trial has, or will have; 0 where there is none
  Optional<String> verdict(int trial) {
    int early = places.get(0, trial).cardinality();
    if (early * SHARE > trial) {
      return Optional.of(early + " of the trial's " + trial + " died again.");
    }
    return worst * SHARE > WINDOW
        ? Optional.of(worst + " of the last " + Math.max(worst, WINDOW) + " died again.")
        : Optional.empty();
  }

  /// Whether so many have survived that the trial can no longer fail.
  static boolean isEnough(int survivors, int trial) {
    return (trial - survivors) * SHARE <= trial;
  }
}
