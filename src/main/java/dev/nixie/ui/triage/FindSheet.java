package dev.nixie.ui.triage;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Csv;
import dev.nixie.console.Finder;
import dev.nixie.console.IdList;
import dev.nixie.letter.LetterRef;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/// Answers a pasted column of ids, or a file of them, line by line.
final class FindSheet extends VBox {
  private final Workbench bench;
  private final TextArea input;
  private final TextField column = Parts.field("find-column", "Column");
  private final TableView<Finder.Answer> table = new TableView<>();
  private final Label summary = Parts.paragraph("", "muted");
  private final Label problem = Sheets.problem("find-problem");
  private final Latest worker = new Latest(this::failed);
  private Function<String, List<String>> queries = _ -> List.of();
  private String csv = "";

  /// @param show brings a letter on screen
  FindSheet(Workbench bench, String pasted, Consumer<LetterRef> show) {
    super(10);
    this.bench = bench;
    Overlay overlay = bench.overlay();
    input = Sheets.code("find-input", "Ids or keys", pasted, 3, true);
    input.setPromptText("Paste ids or keys, one a line");
    column.setPrefColumnCount(8);
    summary.setId("find-summary");
    Parts.show(column, false);
    column.setOnAction(_ -> find(queries));
    Button find = Parts.button("find-go", "Find", this::findTyped, Styles.ACCENT);
    Button copy = Parts.button("find-copy", "Copy as CSV", () -> Parts.copy(csv));
    Button save =
        Parts.button(
            "find-save",
            "Save as CSV…",
            () -> Sheets.file(this, "Save the answers", "answers.csv").ifPresent(this::save));
    Stream.of(copy, save)
        .forEach(button -> button.disableProperty().bind(table.itemsProperty().map(List::isEmpty)));
    getChildren()
        .addAll(
            Parts.label("Is it stuck?", "title"),
            new HBox(
                8,
                Parts.wide(input),
                new VBox(
                    8,
                    find,
                    Parts.button(
                        "find-file",
                        "From a file…",
                        () ->
                            Sheets.file(this, "A file of ids", "")
                                .ifPresent(file -> find(at -> IdList.read(file, at)))))),
            problem,
            column,
            table(show),
            Parts.row(
                8,
                Parts.wide(summary),
                copy,
                save,
                Parts.button("find-close", "Close", overlay::closeSheet)));
    find.setMaxWidth(Double.MAX_VALUE);
    Parts.onKey(this, "Esc", overlay::closeSheet);
    Parts.onKey(this, "Shortcut+Enter", this::findTyped);
    overlay.open(this, 940);
    input.requestFocus();
    if (!pasted.isBlank()) {
      findTyped();
    }
  }

  private TableView<Finder.Answer> table(Consumer<LetterRef> show) {
    table.setId("answers");
    table.setAccessibleText("Answers");
    table.setPrefHeight(320);
    table.setFixedCellSize(29);
    table.setPlaceholder(new Region());
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    add("Asked for", 190, Finder.Answer::query).getStyleClass().add("mono-column");
    add("Status", 100, answer -> Words.name(answer.status()).replace('-', ' '))
        .getStyleClass()
        .add("strong");
    add("Source", 80, answer -> answer.letter() == null ? "" : answer.letter().source());
    add("", 480, Finder.Answer::why);
    Runnable open =
        () ->
            Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                .map(Finder.Answer::letter)
                .ifPresent(letter -> {
                  bench.overlay().closeSheet();
                  show.accept(letter);
                });
    table.setOnMouseClicked(click -> {
      if (click.getClickCount() == 2) {
        open.run();
      }
    });
    Parts.onKey(table, "Enter", open);
    return table;
  }

  private TableColumn<Finder.Answer, String> add(
      String title, int width, Function<Finder.Answer, String> text) {
    var added = new TableColumn<Finder.Answer, String>(title);
    added.setPrefWidth(width);
    added.setSortable(false);
    added.setCellValueFactory(
        cell -> new ReadOnlyStringWrapper(Parts.safe(text.apply(cell.getValue()))));
    table.getColumns().add(added);
    return added;
  }

  private void findTyped() {
    String text = input.getText();
    find(at -> IdList.parse("The text", text, at));
  }

  private void find(Function<String, List<String>> read) {
    record Found(List<Finder.Answer> answers, String counts, String csv) {}
    queries = read;
    String at = column.getText().strip();
    Sheets.say(problem, "");
    summary.setText("Looking…");
    worker.submit(
        _ -> {
          List<Finder.Answer> answers = bench.console().finder("").find(read.apply(at));
          String counts =
              answers.stream()
                  .collect(groupingBy(Finder.Answer::status, TreeMap::new, counting()))
                  .entrySet()
                  .stream()
                  .map(count ->
                      Words.number(count.getValue())
                          + " "
                          + Words.name(count.getKey()).replace('-', ' '))
                  .collect(joining(" · "));
          return new Found(
              answers,
              counts,
              Csv.of(Finder.Answer.COLUMNS, answers.stream().map(Finder.Answer::cells)));
        },
        found -> {
          table.setItems(FXCollections.observableList(found.answers()));
          summary.setText(found.counts());
          csv = found.csv();
        });
  }

  private void save(Path file) {
    String text = csv;
    worker.submit(_ -> Csv.save(file, text), saved -> summary.setText("Saved as " + saved + "."));
  }

  private void failed(String why) {
    summary.setText("");
    table.setItems(FXCollections.emptyObservableList());
    Sheets.say(problem, why.replace("with --column", "below"));
    Parts.show(column, column.isVisible() || why.contains("--column"));
  }
}
