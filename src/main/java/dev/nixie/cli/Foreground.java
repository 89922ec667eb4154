package dev.nixie.cli;

import dev.nixie.recovery.Waits;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;

/// Lets work end in good order when the process is told to end, as by Ctrl-C.
final class Foreground {
  /// Longer than a batch can take.
  private static final Duration GRACE = Duration.ofSeconds(20);

  private Foreground() {}

  /// @param end asks the work to return soon
  static <T> T run(Supplier<T> work, Runnable end) {
    var returned = new CountDownLatch(1);
    var hook =
        new Thread(() -> {
          end.run();
          Waits.on(returned, GRACE);
        });
    Runtime.getRuntime().addShutdownHook(hook);
    try {
      return work.get();
    } finally {
      returned.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException ending) {
        // The hook is running, and has just been let go.
      }
    }
  }
}
