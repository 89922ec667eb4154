package dev.nixie.recovery;

import dev.nixie.audit.Lease;
import dev.nixie.audit.RunBook;
import dev.nixie.problem.Problem;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/// Shows the log that a run's holder lives, and learns from it what others have changed.
public final class LeaseKeeper implements AutoCloseable {
  private static final Duration BEAT = Duration.ofSeconds(1);

  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile String pace;
  private volatile boolean lost;

  /// @param progress asked on another thread
  public LeaseKeeper(RunBook book, Lease lease, String pace, Supplier<String> progress) {
    this.pace = pace;
    Thread.ofPlatform()
        .name("nixie-lease")
        .daemon()
        .start(() -> {
          while (!lost && !Waits.on(closed, BEAT)) {
            try {
              this.pace = book.beat(lease, false, progress.get());
            } catch (Lease.Lost e) {
              lost = true;
            } catch (Problem unheard) {
              // Each batch checks the lease itself, so a missed beat risks only a take-over.
            }
          }
        });
  }

  /// As JSON.
  String pace() {
    return pace;
  }

  public boolean isLost() {
    return lost;
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
