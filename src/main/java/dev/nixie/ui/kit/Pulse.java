package dev.nixie.ui.kit;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;

/// Turns a flood of signals from any thread into a few calls a second on the FX thread.
public final class Pulse implements Runnable {
  private static final long APART = Duration.ofMillis(100).toNanos();

  private final AtomicBoolean due = new AtomicBoolean();
  private final Runnable action;
  private volatile long last = System.nanoTime() - APART;

  public Pulse(Runnable action) {
    this.action = action;
  }

  @Override
  public void run() {
    if (!due.getAndSet(true)) {
      CompletableFuture.delayedExecutor(
              last + APART - System.nanoTime(), TimeUnit.NANOSECONDS, Platform::runLater)
          .execute(() -> {
            last = System.nanoTime();
            due.set(false);
            action.run();
          });
    }
  }
}
