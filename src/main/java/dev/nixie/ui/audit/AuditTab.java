package dev.nixie.ui.audit;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.Head;
import dev.nixie.audit.Line;
import dev.nixie.audit.Verification;
import dev.nixie.console.Watch;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Panes;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The log, newest first. It reads a page at a time, as the operator scrolls.
public final class AuditTab extends Panes {
  private static final int PAGE = 200;
  private static final String ANY_ACTION = "All actions";

  private enum Period {
    ANY("Any time", Duration.ZERO),
    HOUR("Last hour", Duration.ofHours(1)),
    DAY("Last 24 hours", Duration.ofDays(1)),
    WEEK("Last 7 days", Duration.ofDays(7));

    private final String title;
    private final Duration length;

    Period(String title, Duration length) {
      this.title = title;
      this.length = length;
    }

    @Override
    public String toString() {
      return title;
    }
  }

  private final Workbench bench;
  private final TextField search =
      Parts.field("audit-search", "Search keys, people, notes and references");
  private final ComboBox<String> action = new ComboBox<>();
  private final ComboBox<Period> period =
      new ComboBox<>(FXCollections.observableArrayList(Period.values()));
  private final TableView<Line> table = new TableView<>();
  private final VBox chain = new VBox(4);
  private final Latest reader = new Latest(this::unreadable);
  private AuditFilter filter = AuditFilter.ALL;
  private @Nullable Head shownHead;
  private @Nullable Verification shownChain;
  private boolean more;

  public AuditTab(Workbench bench) {
    this.bench = bench;
    var detail = new LinePane(bench);
    table.getSelectionModel().selectedItemProperty().subscribe((_, line) -> detail.show(line));
    arrange(null, new VBox(10, filters(), chain, Parts.tall(table())), detail);
    chain.setId("chain");
    bench.onChange(this::follow);
    visibleProperty().subscribe(() -> follow(bench.watch().status()));
    Parts.onKey(this, "Shortcut+F", search::requestFocus);
  }

  public void focusEntries() {
    table.requestFocus();
  }

  private Node filters() {
    action.setId("audit-action");
    Parts.named("Action", action);
    action.getItems().add(ANY_ACTION);
    action.getItems().addAll(Line.actions());
    action.setValue(ANY_ACTION);
    period.setId("audit-period");
    Parts.named("Period", period);
    period.setValue(Period.ANY);
    search.textProperty().subscribe(this::refilter);
    action.valueProperty().subscribe(this::refilter);
    period.valueProperty().subscribe(this::refilter);
    return Parts.row(
        8,
        Parts.wide(search),
        action,
        period,
        Parts.button("verify", "Verify again", bench.watch()::verifyAgain));
  }

  private TableView<Line> table() {
    table.setId("audit-lines");
    table.setAccessibleText("Audit log");
    table.setFixedCellSize(29);
    table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    column("#", 50, "time", line -> Long.toString(line.seq()));
    column("Time UTC", 100, "time", line -> Times.brief(line.at(), Instant.now()));
    column("Who", 90, "plain", Line::user);
    column("Action", 90, "plain", line -> line.action().replace('-', ' '));
    column("Key", 100, "mono", line -> line.item() == null ? "" : line.item().title());
    column(
        "Amount",
        125,
        "amount",
        line -> line.item() == null ? "" : line.item().detail().facts().amount());
    column("Note", 300, "plain", Line::remarks);
    table.setRowFactory(_ -> {
      var row = new TableRow<Line>();
      row.indexProperty().subscribe(index -> readOn(index.intValue()));
      return row;
    });
    return table;
  }

  private void column(String title, int width, String style, Function<Line, String> text) {
    var column = new TableColumn<Line, String>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.getStyleClass().add(style + "-column");
    column.setCellValueFactory(
        cell -> new ReadOnlyStringWrapper(Parts.safe(text.apply(cell.getValue()))));
    table.getColumns().add(column);
  }

  private void refilter() {
    Duration length = period.getValue().length;
    String chosen = action.getValue().equals(ANY_ACTION) ? "" : action.getValue();
    Instant since = length.isZero() ? null : Instant.now().minus(length);
    filter =
        new AuditFilter(List.of(), List.of(), "", chosen, search.getText().strip(), since, null);
    table.getItems().clear();
    readNewest();
  }

  private void follow(Watch.Status status) {
    Access access = status.access();
    if (!isVisible() || access == null) {
      return;
    }
    showChain(status.chain());
    if (!access.canRead()) {
      shownHead = null;
      table.getItems().clear();
      table.setPlaceholder(Parts.emptyState("No audit log to show", access.why()));
    } else if (!access.head().equals(shownHead) && !reader.isBusy()) {
      shownHead = access.head();
      readNewest();
    }
  }

  private void showChain(@Nullable Verification now) {
    if (!Objects.equals(now, shownChain)) {
      shownChain = now;
      chain.getChildren().clear();
      if (now != null) {
        String hash = now.isSound() ? Words.clipped(now.head().hash(), 17) : "";
        chain
            .getChildren()
            .add((now.isSound() ? Tone.GOOD : Tone.BAD).line(Words.dotted(now.summary(), hash)));
        now.faults().stream()
            .limit(5)
            .forEach(fault -> chain.getChildren().add(Tone.BAD.line(fault)));
      }
    }
  }

  /// New lines go on top of those that are there, so that the selection stays.
  private void readNewest() {
    AuditFilter asked = filter;
    table.setPlaceholder(Parts.emptyState("Reading the log…", ""));
    reader.submit(
        _ -> bench.console().audit().page(asked, null, PAGE),
        page -> {
          int known = table.getItems().isEmpty() ? -1 : page.indexOf(table.getItems().getFirst());
          if (known >= 0) {
            table.getItems().addAll(0, page.subList(0, known));
          } else {
            table.getItems().setAll(page);
            more = page.size() == PAGE;
            table.getSelectionModel().selectFirst();
          }
          table.setPlaceholder(
              asked.equals(AuditFilter.ALL)
                  ? Parts.emptyState("Nothing has been done yet", "Every action will appear here.")
                  : Parts.emptyState("No entry matches", "Try fewer filters."));
        });
  }

  private void readOn(int shownIndex) {
    List<Line> lines = table.getItems();
    if (more && !lines.isEmpty() && shownIndex >= lines.size() - PAGE / 4 && !reader.isBusy()) {
      AuditFilter asked = filter;
      Line last = lines.getLast();
      reader.submit(
          _ -> bench.console().audit().page(asked, last, PAGE),
          page -> {
            more = page.size() == PAGE;
            lines.addAll(page);
          });
    }
  }

  private void unreadable(String why) {
    shownHead = null;
    table.setPlaceholder(Parts.emptyState("The log cannot be read", why));
  }
}
