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
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// One run: its counts, pace, chart and history, and the buttons that steer it.
final class RunPane extends VBox {
  private static final int LINES_SHOWN = 8;

  private final Workbench bench;
  private final Runner runner;
  private final Runnable changed;
  private final Consumer<Selection> showLetters;
  private final Latest steerer;
  private final Latest planReader;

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
  private final VBox leftOut = card("run-left-out");
  private final VBox refusals = card("run-refusals");
  private final VBox history = card("run-history");
  private @Nullable RunView view;

  RunPane(Workbench bench, Runner runner, Runnable changed, Consumer<Selection> showLetters) {
    super(12);
    this.bench = bench;
    this.runner = runner;
    this.changed = changed;
    this.showLetters = showLetters;
    this.steerer = bench.worker();
    this.planReader = bench.worker();
    setId("run");
    standstill.setId("standstill");
    getChildren()
        .addAll(
            Parts.row(
                8, Parts.wide(new VBox(2, title, note)), approve, override, resume, pause, stop),
            Parts.tall(
                Parts.scrolling(
                    new VBox(12, standstill, tiles, pace, chart, refusals, leftOut, history))));
  }

  void show(RunView now) {
    RunView before = view;
    view = now;
    RunRecord run = now.record();
    Line first = run.first();
    title.setText(Parts.safe(now.title()));
    note.setText(
        Parts.safe(
            Words.dotted(
                first.body().note().isEmpty() ? "" : "“" + first.body().note() + "”",
                first.body().about("amounts"),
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
    boolean other = before == null || before.record().id() != run.id();
    if (before == null || other || !before.gauge().refusals().equals(now.gauge().refusals())) {
      fill(
          refusals,
          "Refused: " + Words.number(now.tally().refused()),
          now.gauge().refusals().entrySet().stream()
              .map(why -> counted(why.getValue(), why.getKey()))
              .toList());
    }
    if (before == null || other || before.events().size() != now.events().size()) {
      fill(
          history,
          "History",
          now.events().reversed().stream()
              .filter(line -> line.seq() != run.id())
              .map(RunPane::event)
              .toList());
      readLeftOut(run, other);
    }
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

  private void readLeftOut(RunRecord run, boolean other) {
    if (other) {
      Parts.show(leftOut, false);
    }
    planReader.submit(
        _ -> bench.console().runs().leftOut(run),
        causes ->
            fill(
                leftOut,
                "Left out of this plan: "
                    + Words.number(causes.values().stream().mapToInt(List::size).sum()),
                causes.entrySet().stream()
                    .sorted(Comparator.comparingInt(cause -> -cause.getValue().size()))
                    .map(
                        cause -> {
                          HBox line = counted(cause.getValue().size(), cause.getKey());
                          line.getChildren()
                              .add(
                                  Parts.button(
                                      "show-left-out",
                                      "Show",
                                      () -> showLetters.accept(Selection.of(cause.getValue())),
                                      "link"));
                          return line;
                        })
                    .toList()));
  }

  private void resume() {
    RunRecord run = requireNonNull(view).record();
    Parts.show(resume, false);
    runner.start(() -> bench.console().runs().resume(run, "", Optional.empty(), _ -> {}));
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
            "It applies from the next batch. The run still halts if its letters start dying again.",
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

  private static VBox card(String id) {
    VBox card = Parts.styled(new VBox(6), "card");
    card.setId(id);
    Parts.show(card, false);
    return card;
  }

  private static void fill(VBox card, String heading, List<? extends Node> lines) {
    card.getChildren().setAll(Parts.label(heading, "strong"));
    card.getChildren().addAll(lines.subList(0, Math.min(LINES_SHOWN, lines.size())));
    if (lines.size() > LINES_SHOWN) {
      card.getChildren()
          .add(Parts.label("… and " + Words.number(lines.size() - LINES_SHOWN) + " more", "muted"));
    }
    Parts.show(card, !lines.isEmpty());
  }

  private static HBox counted(int count, String why) {
    return Parts.row(
        12, Parts.fixed(Words.number(count), "count-column"), Parts.wide(Parts.paragraph(why)));
  }

  private static HBox event(Line line) {
    return Parts.row(
        12,
        Parts.fixed(Times.brief(line.at(), Instant.now()) + " UTC", "muted"),
        Parts.wide(
            Parts.paragraph(
                Words.dotted(
                    line.action().equals(Line.HALT) ? "" : Words.capitalised(line.what()),
                    line.body().note()))));
  }
}
