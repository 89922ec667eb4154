package dev.nixie.app;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/// Keeps the process near the size of what it really holds. The serial collector grows the old
/// generation to its limit, a quarter of the machine, before it ever collects there.
public final class HeapKeeper {
  private static final long SLACK = 12L << 20;
  private static final double SHARE = 1.0 / 12;

  /// A heap under this is not worth the time that a collection takes.
  private static final long FLOOR = 150L << 20;

  private static final Duration CHECK = Duration.ofMillis(50);

  /// A heap of many small objects takes longer than this to collect, and may grow that much more.
  private static final Duration QUICK = Duration.ofMillis(400);

  private HeapKeeper() {}

  public static void start() {
    Thread.ofPlatform().name("nixie-heap").daemon().start(HeapKeeper::keep);
  }

  /// Collects when the heap has grown by a share of its size, so the work stays in proportion.
  private static void keep() {
    Runtime runtime = Runtime.getRuntime();
    long size = runtime.totalMemory();
    double share = SHARE;
    while (true) {
      LockSupport.parkNanos(CHECK.toNanos());
      if (runtime.totalMemory() > Math.max(FLOOR, size + Math.max(SLACK, size * share))) {
        long began = System.nanoTime();
        System.gc();
        size = runtime.totalMemory();
        share = Math.clamp(SHARE * (System.nanoTime() - began) / QUICK.toNanos(), SHARE, 0.5);
      }
    }
  }
}
