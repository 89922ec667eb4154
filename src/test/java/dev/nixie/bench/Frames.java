package dev.nixie.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/// Records the time from each frame to the next, which is 17 ms while the window keeps up.
final class Frames extends AnimationTimer {
  private final DoubleArrayList gaps = new DoubleArrayList();
  private long last;

  private Frames() {}

  /// Prints the frames' times during the work, as [CoreProbe#say] does.
  static void during(String name, Runnable work) {
    var frames = new Frames();
    CompletableFuture.runAsync(frames::start, Platform::runLater).join();
    work.run();
    CompletableFuture.runAsync(frames::stop, Platform::runLater).join();
    double[] gaps = frames.gaps.toDoubleArray();
    CoreProbe.say(name + " longest", DoubleStream.of(gaps).max().orElse(0));
    CoreProbe.say(name + " late", DoubleStream.of(gaps).filter(gap -> gap > 50).count());
    CoreProbe.say(name + " frames", gaps.length);
  }

  @Override
  public void handle(long scheduled) {
    long now = System.nanoTime();
    if (last != 0) {
      gaps.add((now - last) / 1e6);
    }
    last = now;
  }
}
