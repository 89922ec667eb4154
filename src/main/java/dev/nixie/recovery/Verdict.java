package dev.nixie.recovery;

import dev.nixie.source.Hold;
import dev.nixie.triage.Standing;
import java.util.List;

/// Whether one action may be taken on one letter.
public sealed interface Verdict {
  /// It may.
  ///
  /// @param hazards what the operator should know first
  record Go(Hold.Change change, Standing standing, List<String> hazards) implements Verdict {}

  /// It may not.
  ///
  /// @param cause the reason whose cause the operator could state to be fixed; or empty
  record No(String why, String cause) implements Verdict {
    No(String why) {
      this(why, "");
    }
  }
}
