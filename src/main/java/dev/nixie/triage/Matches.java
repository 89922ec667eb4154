package dev.nixie.triage;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.LetterRef;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;

/// The letters of a board that a selection picks, and every view of them.
public final class Matches {
  private final Board board;
  private final BitSet rows;
  private final int uncovered;

  Matches(Board board, BitSet rows, int uncovered) {
    this.board = board;
    this.rows = rows;
    this.uncovered = uncovered;
  }

  public int count() {
    return rows.cardinality();
  }

  /// How many letters a search could not rule out, because it has not read their payloads.
  public int uncovered() {
    return uncovered;
  }

  /// These too, so that a letter stays in sight after it has been acted on.
  public Matches keeping(Collection<LetterRef> refs) {
    var more = (BitSet) rows.clone();
    refs.stream().mapToInt(board::find).filter(row -> row >= 0).forEach(more::set);
    return new Matches(board, more, uncovered);
  }

  public Matches without(LetterRef ref) {
    var fewer = (BitSet) rows.clone();
    IntStream.of(board.find(ref)).filter(row -> row >= 0).forEach(fewer::clear);
    return new Matches(board, fewer, uncovered);
  }

  /// By class, then the largest first.
  ///
  /// @param by splits each source's reasons further, since a group has one class. A payload field
  ///   is read from the sources
  public List<Group> groups(Field by, Instant now) {
    if (by.equals(Field.REASON)) {
      return Grouping.of(board, rows, null, now);
    }
    board.fields.read(board, rows, by, () -> true);
    return Grouping.of(board, rows, board.fields.of(board, by), now);
  }

  /// It reads a sample of payloads from the sources.
  ///
  /// @param wanted returns false to stop
  public Likeness likeness(BooleanSupplier wanted) {
    var rest = new BitSet();
    rows.stream()
        .map(board.columns::shape)
        .distinct()
        .mapToObj(shape -> board.shapes.get(shape).origin().name())
        .distinct()
        .forEach(source -> rest.or(board.select(Selection.UNHANDLED.inSource(source)).rows));
    rest.andNot(rows);
    return Likeness.of(board, rows, rest, wanted);
  }

  public Map<State, Integer> countByState() {
    int[] counts = new int[State.ALL.size()];
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      counts[stateIndex(row)]++;
    }
    var byState = new EnumMap<State, Integer>(State.class);
    State.ALL.forEach(state -> byState.put(state, counts[index(state)]));
    return byState;
  }

  public Histogram histogram(int maxBars) {
    return Histogram.of(board, rows, maxBars);
  }

  public Listing sorted(Sort sort) {
    var sorted = new Subset(board.orders.of(board, sort.column()), rows);
    return new Listing(
        board, sort.column() == Sort.Column.STATE ? byState(sorted) : sorted, sort.descending());
  }

  /// States change, so their order is not kept. A counting sort leaves the order by time within.
  private Subset byState(Subset byTime) {
    int[] next = new int[State.ALL.size() + 1];
    countByState().forEach((state, count) -> next[index(state) + 1] = count);
    Arrays.parallelPrefix(next, Integer::sum);
    int[] sorted = new int[byTime.size()];
    byTime.forEach((_, row) -> sorted[next[stateIndex(row)]++] = row);
    return Subset.all(sorted);
  }

  private int stateIndex(int row) {
    return index(requireNonNull(board.standing(row)).state());
  }

  @SuppressWarnings("EnumOrdinal") // The order of declaration is the order on screen.
  private static int index(State state) {
    return state.ordinal();
  }
}
