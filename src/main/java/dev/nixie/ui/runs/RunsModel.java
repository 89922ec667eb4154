package dev.nixie.ui.runs;

import dev.nixie.audit.Access;
import dev.nixie.audit.Head;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.console.RunDesk;
import dev.nixie.console.RunView;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Workbench;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Keeps what the log says about runs fresh, off the FX thread.
public final class RunsModel {
  /// The runs at one moment.
  ///
  /// @param chosen the one on show in the tab
  /// @param live the newest that is sending, or else null
  /// @param contained the entry that threw the containment switch
  public record Snapshot(
      List<RunRecord> runs,
      @Nullable RunView chosen,
      @Nullable RunView live,
      Optional<Line> contained) {
    /// Those that need a person: not over, and in nobody's hands.
    public List<RunRecord> stalled() {
      return runs.stream()
          .filter(run -> !run.state().isOver() && !run.isLive() && !run.isAutopilot())
          .toList();
    }
  }

  private final Workbench bench;
  private final Latest reader = new Latest(_ -> {});
  private final List<Consumer<Snapshot>> listeners = new ArrayList<>();
  private @Nullable Head head;
  private boolean moving;
  private long chosen;

  public RunsModel(Workbench bench) {
    this.bench = bench;
    bench.onChange(status -> {
      if (status.access() != null && (moving || !status.access().head().equals(head))) {
        refresh();
      }
    });
  }

  public void onChange(Consumer<Snapshot> listener) {
    listeners.add(listener);
  }

  public void choose(long run) {
    chosen = run;
    reader.cancel();
    refresh();
  }

  /// A failure is not shown here, since the banners already say that the log is down.
  public void refresh() {
    Access access = bench.watch().status().access();
    moving = true;
    if (access == null || !access.canRead() || reader.isBusy()) {
      return;
    }
    long wanted = chosen;
    moving = false;
    head = null;
    reader.submit(
        _ -> read(wanted),
        snapshot -> {
          head = access.head();
          moving |= snapshot.runs().stream().anyMatch(run -> run.state() == RunState.RUNNING);
          listeners.forEach(listener -> listener.accept(snapshot));
        });
  }

  private Snapshot read(long wanted) {
    RunDesk desk = bench.console().runs();
    List<RunRecord> runs = desk.list();
    return new Snapshot(
        runs,
        runs.stream().filter(run -> run.id() == wanted).findFirst().map(desk::view).orElse(null),
        runs.stream()
            .filter(run -> run.isLive() && !run.isAutopilot())
            .findFirst()
            .map(desk::view)
            .orElse(null),
        bench.console().containment().thrown());
  }
}
