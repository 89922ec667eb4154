package dev.nixie.ui.runs;

import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.triage.Selection;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The runs of the whole team on the left, and one of them on the right.
public final class RunsTab extends BorderPane implements AutoCloseable {
  private final ListView<RunRecord> list = new ListView<>();
  private final RunsModel model;
  private final RunPane pane;
  private final AutopilotPane autopilot;
  private final Node none =
      Parts.emptyState(
          "No runs yet",
          "Each action is a run. A large one shows its progress here, whoever began it.");
  private long chosen;
  private boolean updating;

  /// @param showLetters brings some letters on screen
  public RunsTab(Workbench bench, RunsModel model, Runner runner, Consumer<Selection> showLetters) {
    this.model = model;
    this.pane = new RunPane(bench, runner, model::refresh, showLetters);
    this.autopilot = new AutopilotPane(bench, model::refresh);
    list.setId("runs");
    list.setAccessibleText("Runs");
    list.setPlaceholder(new Region());
    list.setCellFactory(_ -> new RunCell());
    list.getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, run) -> {
          if (!updating && run != null) {
            choose(run.id());
          }
        });
    setLeft(Parts.styled(new VBox(Parts.tall(list), autopilot), "runs-pane"));
    setCenter(none);
    model.onChange(this::show);
    visibleProperty().subscribe(() -> choose(chosen));
  }

  public void focusRuns() {
    list.requestFocus();
  }

  /// A run's letters are read only while the tab is on show.
  public void choose(long run) {
    chosen = run;
    model.choose(isVisible() ? run : 0);
  }

  @Override
  public void close() {
    autopilot.close();
  }

  static Tone tone(RunRecord run) {
    return switch (run.state()) {
      case RUNNING -> run.isSilent() ? Tone.BAD : Tone.BUSY;
      case HALTED -> Tone.BAD;
      case PAUSED, WAITING -> Tone.WARNING;
      case STOPPED -> Tone.PLAIN;
      case DONE -> Tone.GOOD;
    };
  }

  private void show(RunsModel.Snapshot now) {
    autopilot.show(now);
    updating = true;
    if (now.runs().size() == list.getItems().size()) {
      IntStream.range(0, now.runs().size()).forEach(i -> list.getItems().set(i, now.runs().get(i)));
    } else {
      list.getItems().setAll(now.runs());
    }
    list.getSelectionModel()
        .select(now.runs().stream().map(RunRecord::id).toList().indexOf(chosen));
    updating = false;
    if (now.chosen() != null) {
      pane.show(now.chosen());
      setCenter(pane);
    } else if (isVisible() && !now.runs().isEmpty() && list.getSelectionModel().isEmpty()) {
      choose(now.runs().getFirst().id());
    }
  }

  private static final class RunCell extends ListCell<RunRecord> {
    private final Label title = Parts.label("", "mono");
    private final Label state = Parts.fixed("", "toned", "strong");
    private final Label detail = Parts.label("", "muted", "small");
    private final VBox box = new VBox(2, Parts.row(8, title, Parts.gap(), state), detail);

    RunCell() {
      setPrefWidth(0);
      box.prefWidthProperty().bind(widthProperty().subtract(32));
    }

    @Override
    protected void updateItem(@Nullable RunRecord run, boolean empty) {
      super.updateItem(run, empty);
      setGraphic(run == null ? null : box);
      if (run != null) {
        Line first = run.first();
        title.setText(
            Parts.safe(
                "Run "
                    + run.id()
                    + " · "
                    + (run.isAutopilot() ? first.action() : first.body().about("action"))));
        tone(run).on(state).setText(run.label());
        detail.setText(
            Parts.safe(
                Words.dotted(
                    Words.unqualified(first.body().about("subject")),
                    first.user(),
                    Times.minute(first.at(), Instant.now()))));
        setAccessibleText(Words.dotted(title.getText(), run.label(), detail.getText()));
      }
    }
  }
}
