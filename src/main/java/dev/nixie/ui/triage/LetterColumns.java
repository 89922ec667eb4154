package dev.nixie.ui.triage;

import static java.util.Objects.requireNonNull;

import dev.nixie.triage.Row;
import dev.nixie.triage.Sort;
import dev.nixie.ui.kit.Memory;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.scene.Group;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/// The columns of the table of letters. A click on a heading asks the core for that order.
final class LetterColumns {
  private final IntFunction<@Nullable Row> rows;
  private final List<Cell> cells = new ArrayList<>();
  private final Map<Sort.Column, TableColumn<Integer, String>> columns = new LinkedHashMap<>();

  LetterColumns(IntFunction<@Nullable Row> rows) {
    this.rows = rows;
    add(Sort.Column.KEY, "Key", 92, "mono", row -> row.title());
    add(Sort.Column.KIND, "Kind", 104, "plain", row -> row.shown().kind());
    add(
        Sort.Column.REASON,
        "Reason",
        138,
        "mono",
        row -> Words.unqualified(row.shown().reasonOrNone()));
    add(Sort.Column.RECIPIENT, "Recipient", 88, "mono", row -> row.shown().recipient());
    add(Sort.Column.AMOUNT, "Amount", 128, "amount", Row::amountText);
    // It appears with the first letter, and must not make do with what the others leave.
    requireNonNull(columns.get(Sort.Column.AMOUNT)).setMinWidth(122);
    add(
        Sort.Column.TIME,
        "Time UTC",
        104,
        "time",
        row -> Times.brief(row.facts().time(), Instant.now()));
    add(Sort.Column.STATE, "State", 102, "state", row -> row.standing().label());
  }

  void install(TableView<Integer> table, Consumer<Sort> sorted) {
    table.getColumns().setAll(columns.values());
    for (TableColumn<Integer, String> column : columns.values()) {
      // The usual arrow stands at the far edge, where it seems to belong to the next column.
      String title = column.getText();
      column.setSortNode(new Group());
      column
          .textProperty()
          .bind(
              Bindings.createStringBinding(
                  () ->
                      !table.getSortOrder().contains(column)
                          ? title
                          : title
                              + (column.getSortType() == TableColumn.SortType.DESCENDING
                                  ? " ↓"
                                  : " ↑"),
                  table.getSortOrder(),
                  column.sortTypeProperty()));
    }
    table.getSortOrder().add(columns.get(Sort.Column.TIME));
    table.setSortPolicy(_ -> {
      sorted.accept(
          table.getSortOrder().stream()
              .findFirst()
              .map(column ->
                  new Sort(
                      (Sort.Column) column.getUserData(),
                      column.getSortType() == TableColumn.SortType.DESCENDING))
              .orElse(Sort.OLDEST_FIRST));
      return true;
    });
  }

  /// Gives the columns the widths that they were last dragged to.
  void remember(Memory memory) {
    for (TableColumn<Integer, String> column : columns.values()) {
      column.setPrefWidth(memory.number(column.getId(), column.getPrefWidth()));
      column
          .getTableView()
          .addEventFilter(
              MouseEvent.MOUSE_DRAGGED,
              _ -> Platform.runLater(() -> memory.put(column.getId(), column.getWidth())));
    }
  }

  /// There is room for one of the two, and within a group the reason is known.
  void showReason(boolean shown) {
    requireNonNull(columns.get(Sort.Column.REASON)).setVisible(shown);
    requireNonNull(columns.get(Sort.Column.KIND)).setVisible(!shown);
  }

  void showAmount(boolean shown) {
    requireNonNull(columns.get(Sort.Column.AMOUNT)).setVisible(shown);
  }

  void repaint() {
    cells.removeIf(cell -> cell.getTableRow() == null && cell.getIndex() < 0);
    cells.forEach(Cell::paint);
  }

  private void add(
      Sort.Column order, String title, int width, String style, Function<Row, String> text) {
    var column = new TableColumn<Integer, String>(title);
    column.setId("column-" + Words.name(order));
    column.setUserData(order);
    column.setPrefWidth(width);
    column.setReorderable(false);
    column.getStyleClass().add(style + "-column");
    column.setCellFactory(_ -> {
      var cell = new Cell(text, order == Sort.Column.STATE);
      cells.add(cell);
      return cell;
    });
    columns.put(order, column);
  }

  private final class Cell extends TableCell<Integer, String> {
    private final Function<Row, String> text;
    private final boolean toned;

    Cell(Function<Row, String> text, boolean toned) {
      this.text = text;
      this.toned = toned;
      indexProperty().subscribe(this::paint);
    }

    void paint() {
      Row row = rows.apply(getIndex());
      setText(row == null ? null : Parts.safe(text.apply(row)));
      if (toned && row != null) {
        Tone.of(row.state()).on(this);
      }
    }
  }
}
