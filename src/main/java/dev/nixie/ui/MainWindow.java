package dev.nixie.ui;

import dev.nixie.console.Console;
import dev.nixie.problem.Problem;
import dev.nixie.ui.audit.AuditTab;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Theme;
import dev.nixie.ui.kit.Workbench;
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
    var triage = new TriageTab(bench);
    var audit = new AuditTab(bench);
    addTab("Triage", triage, triage::focusLetters);
    addTab("Audit", audit, audit::focusEntries);
    overlay.content().setTop(new VBox(header(console), new Banners(bench), new Notices(bench)));
    overlay.content().setCenter(pages);
    overlay.content().setBottom(new StatusLine(bench));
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
    bench.close();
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

  private void addTab(String title, Node page, Runnable focus) {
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
