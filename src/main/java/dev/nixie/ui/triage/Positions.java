package dev.nixie.ui.triage;

import java.util.Collections;
import java.util.List;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.collections.ObservableListBase;

/// The numbers from 0 up, as a table's items. Cells look their letter up by position, so a new
/// listing of a million rows costs the table no more than a change of length.
final class Positions extends ObservableListBase<Integer> {
  private int size;

  @Override
  public Integer get(int index) {
    return index;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int indexOf(Object item) {
    return item instanceof Integer position && position < size ? position : -1;
  }

  void resize(int length) {
    int before = size;
    size = length;
    if (length != before) {
      fireChange(new Resize(this, before, length));
    }
  }

  /// The standard change builder would copy every removed item.
  private static final class Resize extends ListChangeListener.Change<Integer> {
    private final int before;
    private final int after;
    private boolean read;

    Resize(ObservableList<Integer> list, int before, int after) {
      super(list);
      this.before = before;
      this.after = after;
    }

    @Override
    public boolean next() {
      boolean first = !read;
      read = true;
      return first;
    }

    @Override
    public void reset() {
      read = false;
    }

    @Override
    public int getFrom() {
      return Math.min(before, after);
    }

    @Override
    public int getTo() {
      return after;
    }

    @Override
    public List<Integer> getRemoved() {
      return Collections.nCopies(Math.max(0, before - after), -1);
    }

    @Override
    protected int[] getPermutation() {
      return new int[0];
    }
  }
}
