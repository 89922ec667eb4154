package dev.nixie.recovery;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Predicate;

/// Plans the letters that match a run's selection, and have died since it was planned.
public interface Arrivals {
  Arrivals NONE = (_, _) -> Optional.empty();

  /// Waits for the next ones that can go. Empty once none has come for the request's idle time.
  ///
  /// @param rest waits, and returns true where the run is to end
  Optional<Plan> next(int max, Predicate<Duration> rest);
}
