package dev.nixie.app;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/// Keeps the process near the size of what it really holds. The serial collector grows the old
/// generation to its limit, a quarter of the machine, before it ever collects there.
public final class HeapKeeper {
  private static final long SLACK = 12L << 20;

  /// A heap under this is not worth the time that a collection takes.
  private static final long FLOOR = 150L << 20;

  private static final Duration CHECK = Duration.ofMillis(50);

  private HeapKeeper() {}

  public static void start() {
    Thread.ofPlatform().name("nixie-heap").daemon().start(HeapKeeper::keep);
  }

  /// Collects when the heap has grown by a share of its size, so the work stays in proportion.
  private static void keep() {
    Runtime runtime = Runtime.getRuntime();
    long size = runtime.totalMemory();
    while (true) {
      LockSupport.parkNanos(CHECK.toNanos());
      if (runtime.totalMemory() > Math.max(FLOOR, size + Math.max(SLACK, size / 12))) {
        System.gc();
        size = runtime.totalMemory();
      }
    }
  }
}
