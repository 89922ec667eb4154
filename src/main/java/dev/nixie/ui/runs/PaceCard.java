package dev.nixie.ui.runs;

import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.console.RunView;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// The trial, the limit and the estimate of a run that sends.
final class PaceCard extends VBox {
  private final Label trial = Parts.fixed("", "toned");
  private final Label arrow = Parts.fixed("→", "muted");
  private final Label limit = Parts.label("", "toned");
  private final Label halting = Parts.label("", "muted");
  private final Label outlook = Parts.label("", "muted");
  private final Button goAhead;
  private final HBox second;

  PaceCard(Runnable change, Runnable endTrial) {
    super(4);
    setId("pace");
    goAhead = Parts.button("end-trial", "End the trial now", endTrial, "link");
    second =
        Parts.row(
            12, outlook, Parts.button("change-pace", "Change pace…", change, "link"), goAhead);
    getChildren().addAll(Parts.row(8, trial, arrow, limit, halting), second);
    getStyleClass().add("card");
  }

  void show(RunView view) {
    RunRecord run = view.record();
    boolean trying = view.gauge().inTrial();
    Parts.show(
        this,
        !run.isAutopilot()
            && view.action().sends()
            && (view.tally().total() > Pace.FEW || run.isLive()));
    boolean failed = trying && run.state() == RunState.HALTED;
    (failed ? Tone.BAD : trying ? Tone.BUSY : Tone.GOOD)
        .on(trial)
        .setText((failed ? "✕ " : trying ? "● " : "✓ ") + view.trial());
    Stream.of(trial, arrow).forEach(label -> Parts.show(label, !view.trial().isEmpty()));
    (run.isLive() && !trying ? Tone.BUSY : Tone.PLAIN).on(limit).setText(view.limit());
    halting.setText("· " + view.halting());
    outlook.setText(view.outlook());
    Parts.show(outlook, run.isLive());
    Parts.show(goAhead, run.isLive() && trying);
    Parts.show(second, !run.state().isOver());
  }
}
