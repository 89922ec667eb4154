package dev.nixie.recovery;

import dev.nixie.audit.Trail;
import dev.nixie.source.Hold;
import dev.nixie.triage.Standing;
import java.util.List;

/// Whether one action may be taken on one letter.
public sealed interface Verdict {
  /// It may.
  ///
  /// @param hazards what the operator should know first
  /// @param trail of the letter's last item in the log
  record Go(Hold.Change change, Standing standing, Trail trail, List<String> hazards)
      implements Verdict {}

  /// It may not.
  ///
  /// @param cause the reason whose cause the operator could state to be fixed; or empty
  /// @param outage whether a check could not be made, which stops a plan or a run
  record No(String why, String cause, boolean outage) implements Verdict {
    public No(String why, String cause) {
      this(why, cause, false);
    }

    public No(String why) {
      this(why, "");
    }
  }
}
