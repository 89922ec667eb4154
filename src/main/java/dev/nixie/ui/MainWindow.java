package dev.nixie.ui;

import dev.nixie.console.Console;
import dev.nixie.problem.Problem;
import dev.nixie.ui.audit.AuditTab;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Theme;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.runs.Runner;
import dev.nixie.ui.runs.RunsModel;
import dev.nixie.ui.runs.RunsTab;
import dev.nixie.ui.triage.TriageTab;
import dev.nixie.wording.Words;
import java.util.Locale;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;

/// The header, the tabs, the banners and the status line.
public final class MainWindow implements AutoCloseable {
  private final Overlay overlay = new Overlay();
  private final Workbench bench;
  private final ToggleGroup tabs = new ToggleGroup();
  private final StackPane pages = new StackPane();
  private final HBox tabBar = Parts.row(0);
  private final Runner runner;
  private final RunsTab runs;
  private final RadioButton runsTab;
  private boolean enterHeld;

  /// Fills the stage. The caller shows it.
  public MainWindow(Console console, Stage stage) {
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    var scene =
        new Scene(
            overlay, Math.min(1440, screen.getWidth()), Math.min(880, screen.getHeight() - 40));
    // First, so that the sources are read while the controls are built.
    bench = new Workbench(console, overlay);
    Theme.install(scene);
    var model = new RunsModel(bench);
    runner = new Runner(bench, this::showRun, model::refresh);
    var triage = new TriageTab(bench, runner);
    runs =
        new RunsTab(
            bench,
            model,
            runner,
            letters -> {
              tabs.selectToggle(tabs.getToggles().getFirst());
              triage.list(letters);
            });
    var audit = new AuditTab(bench);
    addTab("Triage", triage, triage::focusLetters);
    runsTab = addTab("Runs", runs, runs::focusRuns);
    model.onChange(
        now -> {
          long open = now.runs().stream().filter(run -> !run.state().isOver()).count();
          runsTab.setText(open == 0 ? "Runs" : "Runs · " + open);
        });
    var stalled = new StalledRuns(model, this::showRun);
    stalled.visibleProperty().bind(runsTab.selectedProperty().not());
    addTab("Audit", audit, audit::focusEntries);
    overlay
        .content()
        .setTop(new VBox(header(console), new Banners(bench), stalled, new Notices(bench)));
    overlay.content().setCenter(pages);
    overlay.content().setBottom(new StatusLine(bench, model));
    Parts.onKey(overlay.content(), "F5", bench.watch()::refresh);
    scene.addEventFilter(KeyEvent.ANY, this::dropRepeatedEnter);
    stage.focusedProperty().subscribe(() -> enterHeld = false);
    stage.setScene(scene);
    stage.setTitle(
        Words.dotted("Nixie", console.name(), console.isProduction() ? "PRODUCTION" : ""));
    stage.setMinWidth(1080);
    stage.setMinHeight(620);
    tabs.selectToggle(tabs.getToggles().getFirst());
  }

  /// Shows an error that nothing else caught. The window lives on.
  void complain(Throwable error) {
    overlay.complain(Problem.describe(error));
  }

  @Override
  public void close() {
    runner.close();
    runs.close();
    bench.close();
  }

  private void showRun(long id) {
    runsTab.setSelected(true);
    runs.choose(id);
  }

  private Node header(Console console) {
    Label production = Parts.fixed("PRODUCTION", "production");
    Parts.show(production, console.isProduction());
    HBox name =
        Parts.row(16, Parts.fixed("Nixie", "brand"), Parts.label(console.name()), production);
    name.setMinWidth(280);
    Label user = Parts.label("", "muted");
    bench.onChange(status -> user.setText(status.access() == null ? "" : status.access().user()));
    return Parts.styled(Parts.row(12, name, tabBar, Parts.gap(), user), "header-bar");
  }

  private RadioButton addTab(String title, Node page, Runnable focus) {
    RadioButton tab = new RadioButton(title);
    tab.setId("tab-" + title.toLowerCase(Locale.ROOT));
    tab.getStyleClass().setAll("nav-tab");
    tab.setToggleGroup(tabs);
    page.visibleProperty().bind(tab.selectedProperty());
    tab.selectedProperty()
        .subscribe(
            selected -> {
              if (selected) {
                Platform.runLater(focus);
              }
            });
    tabBar.getChildren().add(tab);
    pages.getChildren().add(page);
    Parts.onKey(
        overlay.content(), "Shortcut+" + tabBar.getChildren().size(), () -> tab.setSelected(true));
    return tab;
  }

  /// A key held a moment too long must not open a sheet and confirm it as well.
  private void dropRepeatedEnter(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      boolean pressed = event.getEventType() == KeyEvent.KEY_PRESSED;
      if (pressed && enterHeld) {
        event.consume();
      }
      enterHeld = pressed;
    }
  }
}
