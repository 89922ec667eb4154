package dev.nixie.recovery;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/// Waits that can be cut short.
public final class Waits {
  private Waits() {}

  /// Returns whether the signal came, or the thread was interrupted.
  public static boolean on(CountDownLatch signal, Duration time) {
    try {
      return signal.await(time.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return true;
    }
  }
}
