package dev.nixie.ui.triage;

import dev.nixie.triage.Selection;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The left-hand pane: reasons under their classes, then what has been handled. Its items are only
/// positions, since new items would have every line measured again, ten times a second in a scan.
final class GroupList extends ListView<Integer> {
  private final Positions positions = new Positions();
  private final List<EntryCell> cells = new ArrayList<>();
  private List<Entry> entries = List.of();
  private boolean updating;

  GroupList(Consumer<Selection> chosen) {
    setId("groups");
    setAccessibleText("Reasons");
    setItems(positions);
    setCellFactory(_ -> {
      cells.add(new EntryCell());
      return cells.getLast();
    });
    getSelectionModel()
        .selectedIndexProperty()
        .addListener((_, _, index) -> {
          if (!updating && index.intValue() >= 0) {
            chosen.accept(entries.get(index.intValue()).scope());
          }
        });
  }

  /// The chosen line stays where it is, even after its last letter has gone.
  void show(List<Entry> fresh, @Nullable Selection scope) {
    var next = new ArrayList<>(fresh);
    int was = indexOf(entries, scope);
    if (was >= 0 && indexOf(next, scope) < 0) {
      int after = was - 1;
      while (after > 0 && indexOf(next, entries.get(after).scope()) < 0) {
        after--;
      }
      int at = after < 0 ? 0 : indexOf(next, entries.get(after).scope()) + 1;
      next.add(at, entries.get(was).emptied());
    }
    updating = true;
    entries = next;
    positions.resize(next.size());
    cells.forEach(EntryCell::paint);
    int chosen = indexOf(next, scope);
    if (chosen < 0) {
      getSelectionModel().clearSelection();
    } else if (chosen != getSelectionModel().getSelectedIndex()) {
      getSelectionModel().select(chosen);
    }
    updating = false;
  }

  private static int indexOf(List<Entry> entries, @Nullable Selection scope) {
    return entries.stream().map(Entry::scope).toList().indexOf(scope);
  }

  private final class EntryCell extends ListCell<Integer> {
    private final Label title = Parts.label("", "entry-title");
    private final Label count = Parts.fixed("", "entry-count");
    private final Label detail = Parts.paragraph("", "muted", "small");
    private final Label rate = Tone.WARNING.on(Parts.fixed("", "toned", "small"));
    private final HBox second = new HBox(6, Parts.wide(detail), rate);
    private final VBox box = new VBox(2, Parts.row(8, title, Parts.gap(), count), second);

    private @Nullable Entry shown;

    EntryCell() {
      // As wide as the list, and no wider, so that long text wraps or is cut.
      setPrefWidth(0);
      box.prefWidthProperty().bind(widthProperty().subtract(32));
      indexProperty().subscribe(this::paint);
    }

    void paint() {
      Entry entry = getIndex() >= 0 && getIndex() < entries.size() ? entries.get(getIndex()) : null;
      if (Objects.equals(entry, shown)) {
        return;
      }
      shown = entry;
      for (Entry.Kind kind : Entry.Kind.values()) {
        pseudoClassStateChanged(
            PseudoClass.getPseudoClass(Words.name(kind)), entry != null && entry.kind() == kind);
      }
      setGraphic(entry == null ? null : box);
      if (entry != null) {
        entry.tone().on(title).setText(Parts.safe(entry.title()));
        count.setText(Words.number(entry.count()));
        detail.setText(Parts.safe(entry.detail()));
        rate.setText(entry.rate());
        Parts.show(second, entry.kind() == Entry.Kind.GROUP);
        setAccessibleText(
            Words.dotted(title.getText(), Words.letters(entry.count()), detail.getText()));
      }
    }
  }
}
