package dev.nixie.recovery;

import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunBook;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;

/// How a run leaves the hands of its holder.
///
/// @param broken whether a fault ended it
record Ending(RunState state, String why, boolean broken) {
  Ending(RunState state, String why) {
    this(state, why, false);
  }

  /// For a run that somebody else has stopped, paused or taken over.
  static Ending ousted(RunBook book, Lease lease) {
    try {
      RunRecord now = book.get(lease.run());
      return new Ending(
          now.state(),
          "Run %d was %s, so nothing more is sent from here."
              .formatted(lease.run(), now.last().what()));
    } catch (Problem unheard) {
      return new Ending(RunState.RUNNING, Problem.describe(new Lease.Lost()));
    }
  }

  /// Gives the lease up, and returns how the run really ended.
  Ending conclude(RunBook book, Start start, String gauge) {
    Lease lease = start.lease();
    try {
      book.beat(lease, state == RunState.DONE, gauge);
      if (state != RunState.DONE) {
        String action =
            switch (state) {
              case HALTED -> Line.HALT;
              case WAITING -> Line.WAIT;
              case STOPPED -> Line.STOP;
              default -> start.held().isEmpty() ? Line.PAUSE : Line.HOLD;
            };
        RunRecord run = book.get(lease.run());
        String pace = state == RunState.HALTED ? Pace.parse(run.pace()).afterHalt().toJson() : null;
        book.steer(action, Steering.body(run, why), lease, state, pace);
      }
      return this;
    } catch (Lease.Lost e) {
      return state == RunState.DONE ? this : ousted(book, lease);
    } catch (Problem unheard) {
      // The run goes silent, and anyone can then take it over.
      return this;
    }
  }
}
