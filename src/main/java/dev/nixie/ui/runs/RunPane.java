package dev.nixie.ui.runs;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.console.RunView;
import dev.nixie.recovery.Steering;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.triage.Selection;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.NoteSheet;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// One run: its counts, pace, chart and history, and the buttons that steer it.
final class RunPane extends VBox {

  private final Workbench bench;
  private final Runner runner;
  private final Runnable changed;

  private final Latest steerer;

  private final Label title = Parts.paragraph("", "title");
  private final Label note = Parts.paragraph("", "muted");
  private final Button resume = Parts.button("run-resume", "", this::resume, Styles.ACCENT);
  private final Button approve =
      Parts.button(
          "run-approve",
          "Approve",
          () -> steer((steering, id) -> steering.approve(id, "")),
          Styles.ACCENT);
  private final Button override = Parts.button("run-override", "Override…", this::override);
  private final Button pause =
      Parts.button("run-pause", "Pause", () -> steer((steering, id) -> steering.pause(id, "")));
  private final Button stop =
      Parts.button(
          "run-stop",
          "Stop",
          () -> steer((steering, id) -> steering.stop(id, "")),
          Styles.DANGER,
          Styles.BUTTON_OUTLINED);
  private final Label standstill = Parts.paragraph("", "card", "standstill");
  private final Tiles tiles = new Tiles();
  private final PaceCard pace =
      new PaceCard(this::changePace, () -> steer((steering, id) -> steering.goAhead(id, "")));
  private final RunChart chart = new RunChart();
  private final RunCards cards;
  private @Nullable RunView view;

  RunPane(Workbench bench, Runner runner, Runnable changed, Consumer<Selection> showLetters) {
    super(12);
    this.bench = bench;
    this.runner = runner;
    this.changed = changed;
    this.cards = new RunCards(bench, showLetters);
    this.steerer = bench.worker();

    setId("run");
    standstill.setId("standstill");
    getChildren()
        .addAll(
            Parts.row(
                8, Parts.wide(new VBox(2, title, note)), approve, override, resume, pause, stop),
            Parts.tall(Parts.scrolling(new VBox(12, standstill, tiles, pace, chart, cards))));
  }

  void show(RunView now) {

    view = now;
    RunRecord run = now.record();
    Line first = run.first();
    title.setText(Parts.safe(now.title()));
    note.setText(
        Parts.safe(
            Words.dotted(
                first.body().note().isEmpty() ? "" : "“" + first.body().note() + "”",
                now.amounts(),
                first.user(),
                Times.full(first.at()))));
    showButtons(run);
    boolean held = run.isHeld() && now.clearance().isEmpty();
    Stream.of(approve, override).forEach(button -> Parts.show(button, held));
    Parts.show(resume, resume.isVisible() && !held);
    RunsTab.tone(run).on(standstill).setText(Parts.safe(now.standstill()));
    Parts.show(standstill, !now.standstill().isEmpty());
    tiles.show(now);
    pace.show(now);
    chart.show(now);
    cards.show(now);
  }

  private void showButtons(RunRecord run) {
    Access access = bench.watch().status().access();
    String readOnly = access == null ? "" : access.why();
    resume.setText(
        run.isSilent() ? "Take over" : run.state() == RunState.WAITING ? "Go ahead" : "Resume");
    Parts.show(resume, !run.state().isOver() && !run.isLive() && !run.isAutopilot());
    Parts.show(pause, run.isLive() && !run.isAutopilot());
    Parts.show(stop, !run.state().isOver());
    Stream.of(resume, pause, stop, pace).forEach(node -> node.setDisable(!readOnly.isEmpty()));
  }

  private void resume() {
    RunRecord run = requireNonNull(view).record();
    Parts.show(resume, false);
    runner.start(() -> bench.console().runs().resume(run, "", Pace.parse(run.pace()), _ -> {}));
  }

  private void override() {
    long id = requireNonNull(view).record().id();
    new NoteSheet(
            bench.overlay(),
            "Override the approval",
            "The run can then go with no second pair of eyes. That stands out in the review.",
            "Override",
            "Why can nobody approve it?",
            said -> steer((steering, _) -> steering.override(id, said)))
        .open();
  }

  private void changePace() {
    RunRecord run = requireNonNull(view).record();
    var form = new PaceForm(Pace.parse(run.pace()));
    new NoteSheet(
            bench.overlay(),
            "Change the pace of run " + run.id(),
            "It applies from the next batch. All at once may send the rest before a death can halt it.",
            "Change",
            "Why? The review will read this",
            said -> {
              Pace chosen = form.pace();
              steer((steering, _) -> steering.pace(run.id(), chosen, said));
            })
        .asking(form, form.problem())
        .open();
  }

  private void steer(ObjLongConsumer<Steering> change) {
    long id = requireNonNull(view).record().id();
    steerer.submit(
        _ -> {
          change.accept(bench.console().runs().steering(), id);
          return id;
        },
        _ -> changed.run());
  }
}
