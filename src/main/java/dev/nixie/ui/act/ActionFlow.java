package dev.nixie.ui.act;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.console.SameFix;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.payload.Edit;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Run;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.runs.Runner;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Takes an action from the click to its result. Ceremony grows with risk: one safe revive or fix
/// goes at once, everything else is previewed in a sheet, and a large plan moves to the Runs tab.
public final class ActionFlow {
  private final Workbench bench;
  private final Runner runner;
  private final Consumer<LetterRef> acted;
  private final Latest worker = new Latest(this::failed);
  private @Nullable PlanSheet sheet;
  private @Nullable Run run;
  private @Nullable Selection selection;
  private @Nullable Edit lastEdit;
  private Runnable whenDone = () -> {};

  /// @param acted told, from any thread, of each letter that an action has dealt with
  public ActionFlow(Workbench bench, Runner runner, Consumer<LetterRef> acted) {
    this.bench = bench;
    this.runner = runner;
    this.acted = acted;
  }

  /// Does nothing while another action is under way, so a double click cannot start two.
  ///
  /// @param done called if every letter was done
  public void start(Request request, List<Row> seen, Runnable done) {
    start(request, seen, null, done);
  }

  /// Like [#start], for all the letters of a selection.
  public void startAll(Action action, List<Row> seen, Selection all) {
    start(Request.of(action), seen, all, () -> {});
  }

  private void start(Request request, List<Row> seen, @Nullable Selection all, Runnable done) {
    if (worker.isBusy() || sheet != null) {
      return;
    } else if (request.action() == Action.FIX && request.edit() == null) {
      askForEdit(request, seen, all);
      return;
    }
    whenDone = done;
    selection = all;
    if (seen.size() > 1 || !request.action().sends() || all != null) {
      openSheet(request, seen);
    }
    plan(request, seen);
  }

  /// The last edit is offered again, so that a cancelled preview loses nothing.
  private void askForEdit(Request request, List<Row> seen, @Nullable Selection all) {
    var asking =
        new EditSheet(
            seen.size(),
            lastEdit,
            edit -> {
              lastEdit = edit;
              start(request.withEdit(edit), seen, all, () -> lastEdit = null);
            },
            bench.overlay()::closeSheet);
    bench.overlay().open(asking);
    asking.focusFirst();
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
            selection != null,
            changed -> plan(changed, seen),
            this::execute,
            this::cancel);
    sheet = opened;
    bench.overlay().open(opened);
    opened.focusFirst();
    return opened;
  }

  private void execute(Plan plan) {
    if (plan.isLarge()) {
      Selection all = requireNonNullElse(selection, Selection.UNHANDLED);
      close();
      whenDone.run();
      runner.start(() -> bench.console().run(plan, all, _ -> {}));
      return;
    }
    var told = new AtomicInteger();
    var whys = new ConcurrentHashMap<String, Integer>();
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
                });
    run = started;
    if (sheet != null) {
      sheet.running();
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
      String text =
          what
              + " "
              + report.action().done()
              + "."
              + said
              + (report.action().sends() ? " Waiting for the service." : "");
      bench.overlay().tell(text);
      if (single) {
        bench
            .worker()
            .submit(
                _ -> SameFix.after(plan, bench.console().board()),
                same -> same.ifPresent(fix -> offer(text, fix, plan.request().note())));
      }
    } else if (sheet == null || single) {
      failed(
          (said + " " + report.failure()).strip()
              + (report.inDoubt() == 0 ? " Nothing was changed." : ""));
    } else {
      bench.watch().refresh();
      sheet.result(report, whys);
    }
  }

  private void offer(String text, SameFix fix, String note) {
    bench
        .overlay()
        .offer(
            text,
            "Same fix for the other " + Words.number(fix.others().size()) + "…",
            () -> {
              lastEdit = fix.edit();
              start(Request.of(Action.FIX).withNote(note), fix.others(), fix.group(), () -> {});
            });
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
