package dev.nixie.triage;

import dev.nixie.letter.LetterRef;
import java.util.AbstractList;
import java.util.BitSet;
import java.util.RandomAccess;
import java.util.stream.IntStream;

/// Letters in order: a frozen list that makes each row only when it is asked for.
public final class Listing extends AbstractList<Row> implements RandomAccess {
  private final Board board;
  private final int[] rows;

  Listing(Board board, int[] rows) {
    this.board = board;
    this.rows = rows;
  }

  @Override
  public Row get(int index) {
    return board.row(rows[index]);
  }

  @Override
  public int size() {
    return rows.length;
  }

  /// The letters at these positions, as a list of their own.
  public Listing pick(int[] positions) {
    return new Listing(board, IntStream.of(positions).map(at -> rows[at]).toArray());
  }

  /// Where the letters of another listing stand in this one, in order. Those gone are left out.
  public int[] positionsOf(Listing others) {
    var wanted = new BitSet();
    for (int row : others.rows) {
      Shape shape = others.board.shape(row);
      String id = others.board.columns.text(row, Page.Text.ID);
      int here = board.find(new LetterRef(shape.origin().name(), id));
      if (here >= 0) {
        wanted.set(here);
      }
    }
    return IntStream.range(0, wanted.isEmpty() ? 0 : rows.length)
        .filter(at -> wanted.get(rows[at]))
        .toArray();
  }
}
