package dev.nixie.ui;

import dev.nixie.console.Console;
import dev.nixie.problem.Faults;
import dev.nixie.ui.audit.AuditTab;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.review.IncidentMenu;
import dev.nixie.ui.review.ReviewTab;
import dev.nixie.ui.runs.Runner;
import dev.nixie.ui.runs.RunsModel;
import dev.nixie.ui.runs.RunsTab;
import dev.nixie.ui.triage.TriageTab;
import java.util.Locale;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/// The header, the tabs, the banners and the status line.
final class MainWindow implements AutoCloseable {
  private final Overlay overlay;
  private final Workbench bench;
  private final ToggleGroup tabs = new ToggleGroup();
  private final StackPane pages = new StackPane();
  private final HBox tabBar = Parts.row(0);
  private final Runner runner;
  private boolean presenting;
  private final RunsTab runs;
  private final RadioButton runsTab;

  MainWindow(Workbench bench, Node profileMenu) {
    this.bench = bench;
    this.overlay = bench.overlay();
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
    model.onChange(now -> {
      long open = now.runs().stream().filter(run -> !run.state().isOver()).count();
      runsTab.setText(open == 0 ? "Runs" : "Runs · " + open);
    });
    var stalled = new StalledRuns(model, this::showRun);
    stalled.visibleProperty().bind(runsTab.selectedProperty().not());
    addTab("Audit", audit, audit::focusEntries);
    var review = new ReviewTab(bench);
    addTab("Review", review, review::focusChoice);
    review
        .presenting()
        .subscribe((_, on) -> {
          presenting = on;
          Parts.show(overlay.content().getTop(), !on);
          Parts.show(overlay.content().getBottom(), !on);
        });
    overlay
        .content()
        .setTop(
            new VBox(
                header(bench.console(), profileMenu),
                new Banners(bench),
                stalled,
                new QueueBars(bench),
                new Notices(bench)));
    overlay.content().setCenter(pages);
    overlay.content().setBottom(new StatusLine(bench, model));
    Parts.onKey(overlay.content(), "F5", bench.watch()::refresh);

    tabs.selectToggle(tabs.getToggles().getFirst());
  }

  /// It waits for batches under way, so it is not for the FX thread.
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

  private Node header(Console console, Node profileMenu) {
    Label production = Parts.fixed("PRODUCTION", "production");
    Parts.show(production, console.isProduction());
    HBox name = Parts.row(8, Parts.fixed("Nixie", "brand"), profileMenu, production);
    name.setMinWidth(280);
    Label user = Parts.label("", "muted");
    bench.onChange(status -> user.setText(status.access() == null ? "" : status.access().user()));
    return Parts.styled(
        Parts.row(12, name, tabBar, Parts.gap(), new IncidentMenu(bench), user), "header-bar");
  }

  private RadioButton addTab(String title, Node page, Runnable focus) {
    RadioButton tab = new RadioButton(title);
    tab.setId("tab-" + title.toLowerCase(Locale.ROOT));
    tab.getStyleClass().setAll("nav-tab");
    tab.setToggleGroup(tabs);
    page.visibleProperty().bind(tab.selectedProperty());
    tab.selectedProperty()
        .subscribe(selected -> {
          if (selected) {
            // Styling a page takes longer than making it, so each waits until it is first
            // wanted.
            if (page.getParent() == null) {
              pages.getChildren().add(page);
              if (pages.getScene() != null && pages.getScene().getWindow().isShowing()) {
                page.applyCss();
              }
            }
            Faults.LOG.fine("showed the " + title + " tab");
            Platform.runLater(focus);
          }
        });
    tabBar.getChildren().add(tab);

    Parts.onKey(
        overlay.content(),
        "Shortcut+" + tabBar.getChildren().size(),
        () -> !presenting,
        () -> tab.setSelected(true));
    return tab;
  }
}
