package dev.nixie.ui.kit;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;

/// Turns a flood of signals from any thread into a few calls a second on the FX thread.
public final class Pulse implements Runnable {
  private static final Executor SOON =
      CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Platform::runLater);

  private final AtomicBoolean due = new AtomicBoolean();
  private final Runnable action;

  public Pulse(Runnable action) {
    this.action = action;
  }

  @Override
  public void run() {
    if (!due.getAndSet(true)) {
      SOON.execute(
          () -> {
            due.set(false);
            action.run();
          });
    }
  }
}
