package dev.nixie.ui.act;

import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Run;
import dev.nixie.triage.Row;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Pulse;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Takes an action from the click to its result. Ceremony grows with risk: one safe revive or fix
/// goes at once, and everything else is previewed in a sheet.
public final class ActionFlow {
  private final Workbench bench;
  private final Consumer<LetterRef> acted;
  private final Latest worker = new Latest(this::failed);
  private @Nullable PlanSheet sheet;
  private @Nullable Run run;
  private Runnable whenDone = () -> {};

  /// @param acted told, from any thread, of each letter that an action has dealt with
  public ActionFlow(Workbench bench, Consumer<LetterRef> acted) {
    this.bench = bench;
    this.acted = acted;
  }

  /// Does nothing while another action is under way, so a double click cannot start two.
  ///
  /// @param done called if every letter was done
  public void start(Request request, List<Row> seen, Runnable done) {
    if (worker.isBusy() || sheet != null) {
      return;
    }
    whenDone = done;
    if (seen.size() > 1 || !request.action().sends()) {
      openSheet(request, seen);
    }
    plan(request, seen);
  }

  private void plan(Request request, List<Row> seen) {
    worker.submit(
        wanted ->
            PlanSheet.Preview.of(bench.console(), bench.console().plan(request, seen, wanted)),
        preview -> {
          Plan plan = preview.plan();
          if (sheet == null && plan.isPlain()) {
            execute(plan);
          } else if (seen.size() == 1 && plan.going().isEmpty() && plan.causes().isEmpty()) {
            failed(plan.leftOut().getFirst().why() + " Nothing was changed.");
          } else {
            (sheet == null ? openSheet(request, seen) : sheet).preview(preview);
          }
        });
  }

  private PlanSheet openSheet(Request request, List<Row> seen) {
    var opened =
        new PlanSheet(
            bench.console(),
            request,
            seen.size(),
            causes -> plan(request.withCausesFixed(causes), seen),
            this::execute,
            this::cancel);
    sheet = opened;
    bench.overlay().open(opened);
    opened.focusFirst();
    return opened;
  }

  private void execute(Plan plan) {
    var told = new AtomicInteger();
    var whys = new ConcurrentHashMap<String, Integer>();
    var progress =
        new Pulse(
            () -> {
              if (sheet != null && run != null) {
                sheet.running(told.get(), plan.going().size() + plan.leftOut().size());
              }
            });
    Run started =
        bench
            .console()
            .run(
                plan,
                outcome -> {
                  // What the preview left out is no news.
                  if (told.incrementAndGet() > plan.leftOut().size()) {
                    acted.accept(outcome.letter());
                    if (!outcome.why().isEmpty()) {
                      whys.merge(outcome.why(), 1, Integer::sum);
                    }
                  }
                  progress.run();
                });
    run = started;
    if (sheet != null) {
      sheet.running(0, plan.going().size());
    }
    worker.submit(_ -> started.execute(), report -> finished(plan, report, whys));
  }

  private void finished(Plan plan, Report report, Map<String, Integer> whys) {
    run = null;
    bench.watch().catchUp();
    boolean single = plan.going().size() == 1 && plan.leftOut().isEmpty();
    String said = whys.size() == 1 ? " " + whys.keySet().iterator().next() : "";
    if (report.done() == plan.going().size()) {
      close();
      whenDone.run();
      String what =
          single ? plan.going().getFirst().letter().title() : Words.letters(report.done());
      String waiting = report.action().sends() ? " Waiting for the service." : "";
      bench.overlay().tell(what + " " + report.action().done() + "." + said + waiting);
    } else if (sheet == null || single) {
      failed(
          (said + " " + report.failure()).strip()
              + (report.inDoubt() == 0 ? " Nothing was changed." : ""));
    } else {
      bench.watch().refresh();
      sheet.result(report, whys);
    }
  }

  /// A run is stopped between batches, and its sheet stays to say how far it got.
  private void cancel() {
    if (run != null) {
      run.stop();
    } else {
      worker.cancel();
      close();
    }
  }

  private void failed(String why) {
    run = null;
    close();
    bench.overlay().complain(why);
    bench.watch().refresh();
  }

  private void close() {
    if (sheet != null) {
      sheet = null;
      bench.overlay().closeSheet();
    }
  }
}
