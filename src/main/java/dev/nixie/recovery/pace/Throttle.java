package dev.nixie.recovery.pace;

import java.time.Duration;

/// Finds the limit on outstanding letters. A lap ends each time that the service has cleared as
/// many as the limit, and decides the next. Times are in nanoseconds.
final class Throttle {
  private static final int MAX = 4_000;

  /// A worker that begins this soon is not one that sweeps now and then.
  private static final long PROMPT = Duration.ofMillis(75).toNanos();

  /// A doubling that gains less than this has only made the queue longer.
  private static final double GAIN = 1.25;

  /// Live traffic is remembered for this many laps, as a look can miss it.
  private static final int MEMORY = 20;

  private static final long MAX_COURTESY = Duration.ofSeconds(5).toNanos();

  private final int base;
  private final long quick;
  private int limit;

  private long lapBegan;
  private int cleared;
  private long shortest = Long.MAX_VALUE;
  private long longest;
  private long mostLive;

  private long live;
  private int lapsSinceLive = MEMORY;
  private int promptLaps;
  private double rateBeforeDoubling;
  private int rest;
  private int nextRest = 4;
  private long courtesyUntil;
  private boolean wary;

  /// @param quick clearing a letter within this counts as quick
  Throttle(int base, Duration quick, long now) {
    this.base = base;
    this.quick = quick.toNanos();
    this.limit = base;
    this.lapBegan = now;
    this.courtesyUntil = now;
  }

  int limit() {
    return limit;
  }

  boolean isCrowded() {
    return lapsSinceLive < MEMORY;
  }

  /// How many more may go now. Where live letters wait behind the run's, the run lets the queue
  /// empty first: topping it up would keep them waiting for good.
  ///
  /// @param fixed the operator's own limit, or 0
  int room(int outstanding, int fixed, long now) {
    int most = fixed > 0 ? fixed : wary ? base : limit;

    if (outstanding > most / (isCrowded() ? 4 : 2) || (live > 0 && now - courtesyUntil < 0)) {
      return 0;
    }
    return most - outstanding;
  }

  /// So many live letters wait behind the run's own.
  void sawLive(long letters) {
    live = letters;
    mostLive = Math.max(mostLive, letters);
    lapsSinceLive = letters > 0 ? 0 : lapsSinceLive;
  }

  /// The trial's time says nothing about a lap.
  void beginLap(long now) {
    lapBegan = now;
    cleared = 0;
    shortest = Long.MAX_VALUE;
    longest = 0;
    mostLive = 0;
  }

  void freed(Flights.Freed freed, long now) {
    wary = freed.lastDied();
    cleared += freed.count();
    shortest = Math.min(shortest, freed.shortest());
    longest = Math.max(longest, freed.longest());
    courtesyUntil = now + Math.min(MAX_COURTESY, freed.longest() / 2);
    if (cleared >= limit * 3 / 4) {
      promptLaps = shortest < PROMPT ? promptLaps + 1 : 0;
      limit = Math.clamp(next(cleared / (double) (now - lapBegan)), base, Math.max(base, MAX));
      lapsSinceLive++;
      beginLap(now);
    }
  }

  private long next(double rate) {
    double before = rateBeforeDoubling;
    rateBeforeDoubling = 0;
    if (longest > quick || wary) {
      return limit / 2;
    } else if (isCrowded() && promptLaps < 2) {
      // Doubling could fill a whole sweep. The live letters that shared one prove room for as many.
      return live > mostLive / 2 ? limit / 2 : limit + (mostLive - live) / 4;
    } else if (longest < PROMPT) {
      // The service is waiting for the run. A lap this short says little about its rate.
      return limit * 2L;
    } else if (rate < before * GAIN) {
      rest = nextRest;
      nextRest = Math.min(nextRest * 4, 256);
      return limit / 2;
    } else if (rest > 0 || limit >= MAX) {
      rest--;
      return limit;
    }
    rateBeforeDoubling = rate;
    return limit * 2L;
  }
}
