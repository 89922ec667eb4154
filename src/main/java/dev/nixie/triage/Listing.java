package dev.nixie.triage;

import java.util.AbstractList;
import java.util.BitSet;
import java.util.RandomAccess;

/// Letters in order: a frozen list that makes each row only when it is asked for.
public final class Listing extends AbstractList<Row> implements RandomAccess {
  private final Board board;
  private final Subset rows;
  private final boolean reversed;

  Listing(Board board, Subset rows, boolean reversed) {
    this.board = board;
    this.rows = rows;
    this.reversed = reversed;
  }

  @Override
  public Row get(int index) {
    return board.row(rows.row(turned(index)));
  }

  @Override
  public int size() {
    return rows.size();
  }

  /// Whether any source of its board says where a payload holds an amount.
  public boolean mayHaveAmounts() {
    return board.shapes.stream().map(Shape::origin).anyMatch(origin -> origin.rules().hasAmounts());
  }

  /// The letters at these positions, as a list of their own.
  public Listing pick(BitSet positions) {
    if (positions.cardinality() == size()) {
      return this;
    }
    int[] picked = positions.stream().map(at -> rows.row(turned(at))).toArray();
    return new Listing(board, Subset.all(picked), false);
  }

  /// Where the letters of another listing stand in this one. Those that it lacks are left out.
  public BitSet positionsOf(Listing others) {
    var wanted = new BitSet();
    others.rows.forEach((_, row) -> {
      int here = board.follow(others.board, row);
      if (here >= 0) {
        wanted.set(here);
      }
    });
    var positions = new BitSet();
    if (!wanted.isEmpty()) {
      rows.forEach((position, row) -> {
        if (wanted.get(row)) {
          positions.set(turned(position));
        }
      });
    }
    return positions;
  }

  private int turned(int position) {
    return reversed ? size() - 1 - position : position;
  }
}
