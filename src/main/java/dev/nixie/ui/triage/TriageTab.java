package dev.nixie.ui.triage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nixie.console.Watch;
import dev.nixie.letter.Action;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.inspect.Inspector;
import dev.nixie.ui.kit.Panes;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.runs.Runner;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.controlsfx.control.textfield.CustomTextField;
import org.jspecify.annotations.Nullable;

/// Lays out the three panes and connects them.
public final class TriageTab extends Panes {
  private static final String ALL_SOURCES = "All sources";

  private final Workbench bench;
  private final LetterTable table =
      new LetterTable(this::picked, sort -> ask(query -> query.sorted(sort)));
  private final GroupList groups = new GroupList(scope -> ask(query -> query.inScope(scope)));
  private final HistogramView histogram =
      new HistogramView((from, to) -> ask(query -> query.between(from, to)));
  private final CustomTextField search =
      new CustomTextField() {
        // A column of ids is a question of its own.
        @Override
        public void paste() {
          String text = requireNonNullElse(Clipboard.getSystemClipboard().getString(), "");
          if (text.strip().lines().limit(2).count() > 1) {
            find(text);
          } else {
            super.paste();
          }
        }
      };
  private final Label summary = Parts.label("", "muted");
  private final Button period =
      Parts.button("clear-period", "", () -> ask(query -> query.between(null, null)), "chip");
  private final Button part = Parts.button("clear-part", "", this::widen, "chip");
  private final Button reviveAll;
  private final GroupTools tools;
  private final TriageModel model;

  private final Inspector inspector;
  private @Nullable Picture picture;

  public TriageTab(Workbench bench, Runner runner) {
    this.bench = bench;
    table.remember(bench.memory());
    model = new TriageModel(bench, table, this::show);
    var flow = new ActionFlow(bench, runner, model::keep);
    tools = new GroupTools(bench, flow, scope -> ask(query -> query.inScope(scope)), this);
    reviveAll = Parts.button("revive-all", "", () -> tools.actOnAll(Action.REVIVE));
    inspector = new Inspector(bench, flow, this);
    arrange(left(), middle(), inspector);
    bench.onChange(this::explainEmptiness);
    explainEmptiness(bench.watch().status());
    Parts.show(period, false);
    Parts.show(part, false);
    Parts.show(reviveAll, false);
    Parts.onKey(this, "Shortcut+F", search::requestFocus);
    for (Node list : List.of(table, groups)) {
      // On the typed character, so that it works on every keyboard layout.
      list.addEventHandler(
          KeyEvent.KEY_TYPED,
          event -> {
            if (event.getCharacter().equals("/")) {
              search.requestFocus();
            }
          });
    }
    Parts.onKey(groups, "Right", table::requestFocus);
    Parts.onKey(table, "Left", groups::requestFocus);
  }

  /// Lists these letters alone.
  public void list(Selection letters) {
    search.clear();
    ask(query -> query.inScope(letters));
  }

  public void focusLetters() {
    table.requestFocus();
  }

  private Region left() {
    VBox pane = Parts.styled(new VBox(Parts.tall(groups)), "groups-pane");
    if (bench.console().sources().size() > 1) {
      var sources = new ComboBox<String>();
      sources.setId("sources");
      Parts.named("Source", sources);
      sources.getItems().add(ALL_SOURCES);
      sources.getItems().addAll(bench.console().sources());
      sources.setValue(ALL_SOURCES);
      sources.setMaxWidth(Double.MAX_VALUE);
      sources.setOnAction(_ -> {
        boolean all = sources.getSelectionModel().getSelectedIndex() == 0;
        ask(query -> query.inSource(all ? "" : sources.getValue()));
      });
      VBox.setMargin(sources, new Insets(4, 14, 8, 14));
      pane.getChildren().addFirst(sources);
    }
    return pane;
  }

  private Region middle() {
    search.setId("search");
    search.setPromptText("Search ids and payloads");
    Parts.named(search.getPromptText(), search);
    search.setRight(Parts.label("/", "key-cap"));
    search.textProperty().subscribe((_, text) -> ask(query -> query.searching(text.strip())));
    search.setOnAction(_ -> table.requestFocus());
    Parts.onKey(search, "Down", table::requestFocus);
    Parts.onKey(
        search,
        "Esc",
        () -> {
          search.clear();
          table.requestFocus();
        });
    summary.setId("summary");
    HBox line = Parts.row(8, summary, period, part, Parts.gap(), tools);
    line.setMinHeight(24);
    return new VBox(
        8,
        Parts.row(
            8, Parts.wide(search), Parts.button("find", "Find ids…", () -> find("")), reviveAll),
        histogram,
        line,
        Parts.tall(table));
  }

  /// The table asks for its order while this tab is still being built.
  private void ask(UnaryOperator<Query> change) {
    if (model != null) {
      model.ask(change);
    }
  }

  private void picked(List<Row> rows) {
    inspector.show(rows);
  }

  private void show(Picture next, LetterTable.@Nullable Found found) {
    picture = next;
    Query query = next.query();
    Selection scope = next.scope();
    groups.show(next.overview().entries(), query.scope() == null ? null : scope.having(null));
    tools.show(next);
    Parts.show(part, scope.where() != null || !scope.ids().isEmpty());
    part.setText(
        (scope.where() == null
                ? "Chosen by id"
                : Parts.safe(Words.clipped(scope.where().toString(), 32)))
            + "  ✕");
    histogram.show(next.histogram(), query.since(), query.until());
    table.show(next.listing(), found, !scope.reasons().isEmpty(), next.settled());
    Parts.show(period, query.since() != null);
    period.setText(
        Times.brief(query.since(), next.overview().at())
            + " to "
            + Times.brief(query.until(), next.overview().at())
            + " UTC  ✕");
    reviveAll.setText("Revive all " + Words.number(next.matching()) + "…");
    Parts.show(reviveAll, next.isActionable());
    explainEmptiness(bench.watch().status());
  }

  private void find(String pasted) {
    new FindSheet(bench, pasted, letter -> list(Selection.of(List.of(letter))));
  }

  private void widen() {
    Selection scope = requireNonNull(picture).scope();
    ask(query ->
        query.inScope(
            scope.ids().isEmpty() ? scope.having(null) : Query.everything(query.search())));
  }

  /// Says how complete the list is. A short list must never pass for the whole truth.
  private void explainEmptiness(Watch.Status status) {
    Picture now = picture;
    boolean failing = status.sources().stream().anyMatch(one -> !one.problem().isEmpty());
    boolean searching = now != null && now.overview().uncovered() > 0;
    summary.setText(
        now == null
            ? ""
            : Words.dotted(
                Words.letters(now.matching()),
                status.isLoading() ? "still counting…" : "",
                failing ? "may be out of date" : "",
                status.hidesLetters() ? "more are unread" : "",
                searching
                    ? "%s of %s payloads searched…"
                        .formatted(
                            Words.number(now.overview().searched() - now.overview().uncovered()),
                            Words.number(now.overview().searched()))
                    : ""));
    if (now == null || now.listing().isEmpty()) {
      sayWhyEmpty(status, now, failing, searching);
    }
  }

  private void sayWhyEmpty(
      Watch.Status status, @Nullable Picture now, boolean failing, boolean searching) {
    if (failing) {
      table.setPlaceholder(
          Parts.emptyState("Not connected", "There may be dead letters that Nixie cannot see."));
    } else if (now == null || status.isLoading() || searching) {
      table.setPlaceholder(
          Parts.emptyState(searching ? "Searching…" : "Reading dead letters…", ""));
    } else if (status.hidesLetters()) {
      table.setPlaceholder(
          Parts.emptyState(
              "None among those read",
              "A queue holds messages that have not been read. Read them above."));
    } else if (!now.query().search().isEmpty()) {
      table.setPlaceholder(
          Parts.emptyState(
              "No match here",
              "Every id was searched, and the payload of every dead or closed letter."));
    } else if (now.overview().entries().getFirst().count() == 0) {
      table.setPlaceholder(
          Parts.emptyState("No dead letters", "New ones will appear here by themselves."));
    } else {
      table.setPlaceholder(Parts.emptyState("Nothing here", "Choose another group on the left."));
    }
  }
}
