package dev.nixie.console;

import dev.nixie.problem.Problem;
import dev.nixie.triage.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// The autopilots that were switched on together, each on a thread of its own.
public final class Fleet {
  private final List<Autopilot> pilots = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();

  /// All start, or none does.
  Fleet(List<Origin> origins, Function<Origin, Autopilot> start) {
    if (origins.isEmpty()) {
      throw new Problem("There is no source for an autopilot to watch.");
    }
    try {
      origins.forEach(origin -> pilots.add(start.apply(origin)));
    } catch (Problem e) {
      switchOff();
      pilots.forEach(Autopilot::fly);
      throw e;
    }
    pilots.forEach(pilot ->
        threads.add(Thread.ofPlatform().name("nixie-autopilot").daemon().start(pilot::fly)));
  }

  public boolean isOn() {
    return threads.stream().anyMatch(Thread::isAlive);
  }

  public void switchOff() {
    pilots.forEach(Autopilot::switchOff);
  }

  /// Returns once all are off.
  public void awaitLanding() {
    try {
      for (Thread thread : threads) {
        thread.join();
      }
    } catch (InterruptedException e) {
      switchOff();
      Thread.currentThread().interrupt();
    }
  }
}
