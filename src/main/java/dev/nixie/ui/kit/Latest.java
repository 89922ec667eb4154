package dev.nixie.ui.kit;

import dev.nixie.problem.Problem;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;

/// The one route off the FX thread. It runs one job at a time, keeps only the newest of those that
/// wait, and drops the answer of any job that a newer one has overtaken. Call it on the FX thread.
public final class Latest {
  private final Consumer<String> failed;
  private final ThreadPoolExecutor worker =
      new ThreadPoolExecutor(
          0,
          1,
          30,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(1),
          Thread.ofPlatform().name("nixie-work").daemon().factory(),
          new ThreadPoolExecutor.DiscardOldestPolicy());
  private final AtomicLong newest = new AtomicLong();
  private boolean busy;

  /// @param failed gets a sentence for the operator
  public Latest(Consumer<String> failed) {
    this.failed = failed;
  }

  /// Runs the work in the background, then `done` on the FX thread.
  ///
  /// @param work is handed a test of whether its answer is still wanted
  public <T> void submit(Function<BooleanSupplier, T> work, Consumer<T> done) {
    long number = newest.incrementAndGet();
    BooleanSupplier wanted = () -> newest.get() == number;
    busy = true;
    worker.execute(() -> {
      try {
        T answer = work.apply(wanted);
        deliver(wanted, () -> done.accept(answer));
      } catch (RuntimeException | OutOfMemoryError e) {
        deliver(wanted, () -> failed.accept(Problem.describe(e)));
      }
    });
  }

  public void cancel() {
    newest.incrementAndGet();
    busy = false;
  }

  public boolean isBusy() {
    return busy;
  }

  private void deliver(BooleanSupplier wanted, Runnable answer) {
    Platform.runLater(() -> {
      if (wanted.getAsBoolean()) {
        busy = false;
        answer.run();
      }
    });
  }
}
