package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.runs.RunsModel;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.function.LongConsumer;
import javafx.scene.layout.VBox;

/// Says so, on any tab, when a run needs a person: its holder is gone, it halted, or it waits.
final class StalledRuns extends VBox {
  private final LongConsumer show;
  private List<String> shown = List.of();

  StalledRuns(RunsModel model, LongConsumer show) {
    this.show = show;
    setId("stalled");
    managedProperty().bind(visibleProperty());
    model.onChange(now ->
        update(
            now.stalled().stream()
                .filter(run -> run.state() != RunState.PAUSED || run.isHeld())
                .toList()));
  }

  private void update(List<RunRecord> runs) {
    List<String> now = runs.stream().map(run -> run.id() + run.label()).toList();
    if (now.equals(shown)) {
      return;
    }
    shown = now;
    getChildren().clear();
    if (!runs.isEmpty()) {
      RunRecord run = runs.getFirst();
      String what =
          run.isSilent()
              ? "has gone silent"
              : run.isHeld()
                  ? "was held for a second login's approval"
                  : run.state() == RunState.HALTED ? "has halted" : "waits for a go-ahead";
      String text =
          "Run %d %s: %s.".formatted(run.id(), what, run.first().body().about(Line.SUMMARY))
              + (runs.size() == 1
                  ? ""
                  : " " + Words.number(runs.size() - 1) + " more need a look too.");
      getChildren()
          .add(
              Banners.banner(
                  Tone.WARNING,
                  text,
                  List.of(
                      Parts.button(
                          "show-run",
                          "Resume or stop…",
                          () -> show.accept(run.id()),
                          Styles.SMALL))));
    }
  }
}
