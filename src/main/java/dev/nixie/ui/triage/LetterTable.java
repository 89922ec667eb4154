package dev.nixie.ui.triage;

import dev.nixie.triage.Listing;
import dev.nixie.triage.Row;
import dev.nixie.triage.Sort;
import dev.nixie.ui.kit.Memory;
import dev.nixie.ui.kit.Parts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.css.PseudoClass;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/// The letters. The table's own selection is only the cursor: picks are kept as bits, because its
/// multiple selection crawls on a long list.
final class LetterTable extends TableView<Integer> {
  private static final double ROW_HEIGHT = 29;
  private static final PseudoClass PICKED = PseudoClass.getPseudoClass("picked");

  /// The operator's place in a listing, to be found again in the next one.
  record Place(Listing picked, Listing cursor, Listing anchor, Listing top, int topPosition) {
    /// Slow for many picks, so it is called off the FX thread.
    Found in(Listing next) {
      int newTop = topPosition == 0 ? -1 : next.positionsOf(top).nextSetBit(0);
      return new Found(
          next.positionsOf(picked),
          next.positionsOf(cursor).nextSetBit(0),
          next.positionsOf(anchor).nextSetBit(0),
          newTop < 0 ? 0 : newTop - topPosition);
    }
  }

  /// @param shift how many rows further down the top row now is
  record Found(BitSet picks, int cursor, int anchor, int shift) {
    static final int TO_TOP = Integer.MIN_VALUE;
    static final Found FIRST = new Found(bits(0), 0, 0, 0);
    static final Found NOTHING = new Found(bits(), -1, -1, 0);

    Found atTop() {
      return new Found(picks, cursor, anchor, TO_TOP);
    }
  }

  private final Positions positions = new Positions();
  private final LetterColumns columns = new LetterColumns(this::row);
  private final List<TableRow<Integer>> tableRows = new ArrayList<>();
  private final Consumer<List<Row>> pickedListener;
  private final BitSet picks = new BitSet();
  private final Map<Integer, Row> cache = new HashMap<>();
  private @Nullable Listing listing;
  private int anchor = -1;
  private int moves;
  private boolean extending;
  private boolean updating;

  LetterTable(Consumer<List<Row>> picked, Consumer<Sort> sorted) {
    this.pickedListener = picked;
    setId("letters");
    setAccessibleText("Letters");
    setItems(positions);
    setFixedCellSize(ROW_HEIGHT);
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setRowFactory(_ -> newRow());
    columns.install(this, sorted);
    addEventFilter(KeyEvent.KEY_PRESSED, event -> extending = event.isShiftDown());
    Parts.onKey(this, "Shortcut+A", this::pickAll);
    getSelectionModel()
        .selectedIndexProperty()
        .addListener((_, _, index) -> {
          if (!updating && index.intValue() >= 0) {
            moveTo(index.intValue(), extending, false);
          }
        });
  }

  void remember(Memory memory) {
    columns.remember(memory);
  }

  /// Goes up whenever the operator changes what is picked.
  int moves() {
    return moves;
  }

  @Nullable Place place() {
    if (listing == null) {
      return null;
    }
    VirtualFlow<?> flow = flow();
    int top =
        flow == null || flow.getFirstVisibleCell() == null
            ? 0
            : flow.getFirstVisibleCell().getIndex();
    return new Place(
        listing.pick(picks),
        at(listing, getSelectionModel().getSelectedIndex()),
        at(listing, anchor),
        at(listing, top),
        top);
  }

  /// @param found where the operator's place is in it; null to begin at the top
  /// @param complete whether the first row is the first for good, and so can be picked unasked
  void show(Listing next, @Nullable Found found, boolean oneReason, boolean complete) {
    updating = true;
    listing = next;
    cache.clear();
    picks.clear();
    columns.showReason(!oneReason);
    columns.showAmount(next.mayHaveAmounts());
    Found place =
        found != null && !found.picks().isEmpty()
            ? found
            : complete && !next.isEmpty() ? Found.FIRST : Found.NOTHING;
    int cursor = place.cursor();
    if (cursor != getSelectionModel().getSelectedIndex() || cursor < 0) {
      getSelectionModel().clearSelection();
    }
    positions.resize(next.size());
    if (cursor >= 0) {
      getSelectionModel().select(cursor);
    }
    anchor = place.anchor();
    picks.or(place.picks());
    VirtualFlow<?> flow = flow();
    if (found == null || found.shift() == Found.TO_TOP) {
      scrollTo(0);
    } else if (found.shift() != 0 && flow != null) {
      layout();
      flow.scrollPixels(found.shift() * ROW_HEIGHT);
    }
    updating = false;
    columns.repaint();
    announce();
  }

  private void pickAll() {
    picks.set(0, positions.size());
    moves++;
    announce();
  }

  private void moveTo(int position, boolean range, boolean toggle) {
    if (toggle) {
      picks.flip(position);
    } else {
      picks.clear();
    }
    if (range && anchor >= 0) {
      picks.set(Math.min(anchor, position), Math.max(anchor, position) + 1);
    } else {
      anchor = position;
      picks.set(position, !toggle || picks.get(position) || picks.isEmpty());
    }
    moves++;
    announce();
  }

  private void announce() {
    tableRows.forEach(this::paint);
    pickedListener.accept(listing == null ? List.of() : listing.pick(picks));
  }

  private TableRow<Integer> newRow() {
    var row = new TableRow<Integer>();
    row.indexProperty().subscribe(() -> paint(row));
    row.addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        event -> {
          if (!row.isEmpty()) {
            event.consume();
            requestFocus();
            updating = true;
            getSelectionModel().select(row.getIndex());
            updating = false;
            moveTo(row.getIndex(), event.isShiftDown(), event.isShortcutDown());
          }
        });
    row.addEventFilter(MouseEvent.MOUSE_RELEASED, MouseEvent::consume);
    tableRows.add(row);
    return row;
  }

  private void paint(TableRow<Integer> row) {
    row.pseudoClassStateChanged(PICKED, row.getIndex() >= 0 && picks.get(row.getIndex()));
  }

  private @Nullable Row row(int position) {
    if (listing == null || position < 0 || position >= listing.size()) {
      return null;
    } else if (cache.size() > 500) {
      cache.clear();
    }
    return cache.computeIfAbsent(position, listing::get);
  }

  private @Nullable VirtualFlow<?> flow() {
    return (VirtualFlow<?>) lookup(".virtual-flow");
  }

  private static BitSet bits(int... positions) {
    return IntStream.of(positions).collect(BitSet::new, BitSet::set, BitSet::or);
  }

  private static Listing at(Listing listing, int position) {
    return listing.pick(position >= 0 && position < listing.size() ? bits(position) : bits());
  }
}
