package dev.nixie.ui.runs;

import dev.nixie.audit.RunState;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.Waits;
import dev.nixie.ui.kit.Pulse;
import dev.nixie.ui.kit.Workbench;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/// Carries runs out in the background, for as long as the window is open.
public final class Runner implements AutoCloseable {
  /// Longer than a batch can take.
  private static final Duration GRACE = Duration.ofSeconds(20);

  private final Workbench bench;
  private final LongConsumer show;
  private final Pulse moved;
  private final Map<Run, CountDownLatch> held = new ConcurrentHashMap<>();

  /// @param show brings a run on screen
  /// @param moved called on the FX thread while a run makes progress
  public Runner(Workbench bench, LongConsumer show, Runnable moved) {
    this.bench = bench;
    this.show = show;
    this.moved = new Pulse(moved);
  }

  /// Shows the run once it has begun. `make` may block.
  public void start(Supplier<Run> make) {
    Thread.ofPlatform()
        .name("nixie-run")
        .daemon()
        .start(() -> {
          try {
            Report report = execute(make.get());
            Platform.runLater(() -> tell(report));
          } catch (RuntimeException | OutOfMemoryError e) {
            Platform.runLater(() -> bench.overlay().complain(Problem.describe(e)));
          }
          bench.watch().catchUp();
          moved.run();
        });
  }

  /// Pauses each run after its batch, so that anyone can resume it at once.
  @Override
  public void close() {
    held.keySet().forEach(Run::pause);
    held.values().forEach(ended -> Waits.on(ended, GRACE));
  }

  private Report execute(Run run) {
    var ended = new CountDownLatch(1);
    var shown = new AtomicBoolean();
    held.put(run, ended);
    try {
      return run.watchedBy(
              progress -> {
                if (!shown.getAndSet(true)) {
                  Platform.runLater(() -> show.accept(progress.run()));
                }
                moved.run();
              })
          .execute();
    } finally {
      held.remove(run);
      ended.countDown();
    }
  }

  /// The tab and the banner say every other ending.
  private void tell(Report report) {
    String run = report.run() == 0 ? "" : "Run " + report.run() + ": ";
    if (report.state() == RunState.DONE) {
      bench.overlay().tell(run + report.sentence());
    } else if (report.broken()) {
      bench.overlay().complain(run + report.failure());
    }
  }
}
