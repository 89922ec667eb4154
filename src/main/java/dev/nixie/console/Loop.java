package dev.nixie.console;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Repeats one job on a thread of its own, so that runs never pile up.
final class Loop implements AutoCloseable {
  private final Thread thread;
  private final Supplier<Duration> job;

  /// When the next run is due, by [System#nanoTime]. Null while a run has not said.
  private @Nullable Long due = System.nanoTime();

  private boolean closed;

  /// @param job returns how long to rest afterwards
  Loop(String name, Supplier<Duration> job) {
    this.job = job;
    this.thread = Thread.ofPlatform().name(name).daemon().unstarted(this::repeat);
  }

  void start() {
    thread.start();
  }

  void wake() {
    wakeWithin(Duration.ZERO);
  }

  synchronized void wakeWithin(Duration time) {
    long wanted = System.nanoTime() + time.toNanos();
    if (due == null || wanted - due < 0) {
      due = wanted;
      notifyAll();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }

  private void repeat() {
    try {
      while (awaitTurn()) {
        wakeWithin(job.get());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean awaitTurn() throws InterruptedException {
    while (!closed && due != null && due - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, due - System.nanoTime());
    }
    due = null;
    return !closed;
  }
}
