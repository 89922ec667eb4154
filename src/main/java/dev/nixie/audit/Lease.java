package dev.nixie.audit;

import dev.nixie.problem.Problem;

/// The right to carry a run on. It ends when anyone changes the run's state.
///
/// @param epoch 0 where an entry only belongs to the run, and needs no lease
public record Lease(long run, int epoch) {
  public static final Lease NONE = of(0);

  /// For what must be recorded whoever holds the run now, such as an outcome.
  public static Lease of(long run) {
    return new Lease(run, 0);
  }

  /// The run is no longer as the caller knew it.
  public static final class Lost extends Problem {
    private static final long serialVersionUID = 1L;

    public Lost() {
      super("Someone else has just changed this run. Look at it again.");
    }
  }
}
