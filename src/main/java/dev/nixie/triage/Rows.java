package dev.nixie.triage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.nixie.letter.Letter;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// The index's rows, each a version of a letter with its standing. A row's facts never change: a
/// newer version replaces it. Only one thread at a time may use it, but any may read its boards.
final class Rows {
  /// Replaced rows are dropped once they outnumber this and the rest.
  private static final int TOLERATED_WASTE = 20_000;

  private final Map<Standing, Standing> interned = new HashMap<>();
  private final Columns columns = new Columns();
  private final Standings standings = new Standings();
  private final Orders orders = new Orders();
  private final PayloadSearch search = new PayloadSearch();
  private final FieldValues fields = new FieldValues();

  /// The rows that the scan of their source, under way or last, has not come to.
  private final BitSet unseen = new BitSet();

  private @Nullable Standing last;
  private int replaced;
  private @Nullable Board board;

  /// The same one until a row or a retention changes.
  Board board(Map<String, Duration> retentions) {
    if (board == null || !board.retentions.equals(retentions)) {
      board =
          new Board(
              columns,
              List.copyOf(columns.shapes()),
              standings.snapshot(),
              orders,
              search,
              fields,
              Map.copyOf(retentions));
    }
    return board;
  }

  /// The letter's present row, or -1.
  int find(Origin origin, String id) {
    return columns.find(id, row -> isCurrent(row, origin));
  }

  /// The present rows of a source.
  IntStream of(Origin origin) {
    return IntStream.range(0, columns.size()).filter(row -> isCurrent(row, origin));
  }

  Set<String> ids(Origin origin, IntPredicate wanted) {
    return of(origin).filter(wanted).mapToObj(this::id).collect(toCollection(HashSet::new));
  }

  String id(int row) {
    return columns.text(row, Page.Text.ID);
  }

  boolean hasVersionOf(int row, Letter letter) {
    return columns.text(row, Page.Text.VERSION).equals(letter.version());
  }

  Letter letter(int row) {
    return columns.letter(row, shape(row));
  }

  Standing standing(int row) {
    return requireNonNull(standings.get(row));
  }

  Row row(int row) {
    return Board.row(columns, row, shape(row), standing(row));
  }

  boolean isUnseen(int row) {
    return unseen.get(row);
  }

  void setUnseen(int row, boolean is) {
    unseen.set(row, is);
  }

  void search(Origin origin, Letter letter, String text) {
    search.test(find(origin, letter.id()), origin, letter, text);
  }

  /// Returns the new row.
  ///
  /// @param old the row that it replaces, or -1
  int replace(Origin origin, Letter letter, int old, Standing standing) {
    int row = columns.add(origin, letter);
    store(row, standing);
    if (old >= 0) {
      drop(old);
    }
    return row;
  }

  void drop(int row) {
    standings.set(row, null);
    replaced++;
    board = null;
  }

  void set(int row, Standing standing) {
    if (!standing.equals(standings.get(row))) {
      store(row, standing);
    }
  }

  boolean isWasteful() {
    return replaced > Math.max(TOLERATED_WASTE, columns.size() - replaced);
  }

  /// The present rows alone, under new numbers and with their reasons classed anew.
  Rows compacted() {
    var kept = new Rows();
    for (int row = 0; row < columns.size(); row++) {
      if (standings.get(row) != null) {
        kept.setUnseen(
            kept.replace(shape(row).origin(), letter(row), -1, standing(row)), isUnseen(row));
      }
    }
    return kept;
  }

  private void store(int row, Standing standing) {
    last = standing.equals(last) ? last : interned.computeIfAbsent(standing, same -> same);
    standings.set(row, last);
    board = null;
  }

  private boolean isCurrent(int row, Origin origin) {
    return standings.get(row) != null && shape(row).origin().name().equals(origin.name());
  }

  private Shape shape(int row) {
    return columns.shapes().get(columns.shape(row));
  }
}
