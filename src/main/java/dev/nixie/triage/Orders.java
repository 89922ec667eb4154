package dev.nixie.triage;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/// All rows in the order of each column. Rows never change, so an order is made once, and later
/// rows are merged into it. A view then only has to pick its rows out.
final class Orders {
  /// Rows sort by their key at depth 0, ties by depth 1, and so on.
  private interface Keys {
    long at(int row, int depth);

    /// Whether rows that share this key can still differ.
    boolean goesOn(long key, int depth);
  }

  private record Range(int from, int to, int depth) {}

  /// Text that is the same for this many steps of seven bytes counts as equal.
  private static final int MAX_DEPTH = 40;

  private final Map<Sort.Column, int[]> known = new ConcurrentHashMap<>();

  /// Covers at least the board's rows, and perhaps those of a later board.
  int[] of(Board board, Sort.Column column) {
    Sort.Column stored = column == Sort.Column.STATE ? Sort.Column.TIME : column;
    int[] old = known.getOrDefault(stored, IntArrays.EMPTY_ARRAY);
    if (old.length >= board.size()) {
      return old;
    }
    Keys keys = keys(board, stored);
    int[] added = IntStream.range(old.length, board.size()).toArray();
    sort(added, keys);
    int[] order = old.length == 0 ? added : merge(old, added, keys);
    known.merge(stored, order, (one, other) -> one.length > other.length ? one : other);
    return order;
  }

  private static void sort(int[] rows, Keys keys) {
    long[] sortKeys = new long[rows.length];
    var open = new ArrayDeque<>(List.of(new Range(0, rows.length, 0)));
    while (!open.isEmpty()) {
      Range range = open.pop();
      for (int i = range.from(); i < range.to(); i++) {
        sortKeys[i] = keys.at(rows[i], range.depth());
      }
      KeySort.sort(sortKeys, rows, range.from(), range.to());
      int from = range.from();
      for (int i = from + 1; i <= range.to(); i++) {
        if (i == range.to() || sortKeys[i] != sortKeys[from]) {
          if (i - from > 1 && keys.goesOn(sortKeys[from], range.depth())) {
            open.push(new Range(from, i, range.depth() + 1));
          }
          from = i;
        }
      }
    }
  }

  /// Finds each added row's place by bisection, so a few new rows cost little more than a copy.
  private static int[] merge(int[] old, int[] added, Keys keys) {
    int[] merged = new int[old.length + added.length];
    int taken = 0;
    for (int i = 0; i < added.length; i++) {
      int low = taken;
      int step = Math.max(1, (old.length - taken) / (added.length - i));
      int high = Math.min(old.length, low + step);
      while (high < old.length && !before(added[i], old[high], keys)) {
        low = high;
        step *= 2;
        high = Math.min(old.length, high + step);
      }
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (before(added[i], old[middle], keys)) {
          high = middle;
        } else {
          low = middle + 1;
        }
      }
      System.arraycopy(old, taken, merged, taken + i, low - taken);
      merged[low + i] = added[i];
      taken = low;
    }
    System.arraycopy(old, taken, merged, taken + added.length, old.length - taken);
    return merged;
  }

  private static boolean before(int one, int other, Keys keys) {
    for (int depth = 0; ; depth++) {
      long key = keys.at(one, depth);
      long otherKey = keys.at(other, depth);
      if (key != otherKey || !keys.goesOn(key, depth)) {
        return key < otherKey;
      }
    }
  }

  private static Keys keys(Board board, Sort.Column column) {
    Columns columns = board.columns;
    return switch (column) {
      case TIME, STATE -> numbers(columns::time);
      case KEY -> text(columns, Page.Text.KEY);
      case KIND -> numbers(ranks(board, Shape::kind));
      case RECIPIENT -> text(columns, Page.Text.RECIPIENT);
      case REASON -> numbers(ranks(board, Shape::reason));
      case AMOUNT -> {
        double[] step =
            board.shapes.stream()
                .mapToDouble(shape -> shape.step() == null ? 0 : shape.step().value().doubleValue())
                .toArray();
        yield numbers(
            ranks(board, shape -> shape.step() == null ? "" : " " + shape.step().unit()),
            row -> sortable(step[columns.shape(row)] * (double) columns.steps(row)));
      }
    };
  }

  private static Keys numbers(IntToLongFunction... levels) {
    return new Keys() {
      @Override
      public long at(int row, int depth) {
        return levels[depth].applyAsLong(row);
      }

      @Override
      public boolean goesOn(long key, int depth) {
        return depth + 1 < levels.length;
      }
    };
  }

  private static Keys text(Columns columns, Page.Text field) {
    return new Keys() {
      @Override
      public long at(int row, int depth) {
        return columns.sortKey(row, field, depth);
      }

      @Override
      public boolean goesOn(long key, int depth) {
        return (key & 0xff) == 8 && depth < MAX_DEPTH;
      }
    };
  }

  /// The place of a row's shape when shapes are sorted by this text.
  private static IntToLongFunction ranks(Board board, Function<Shape, String> text) {
    List<String> sorted = board.shapes.stream().map(text).distinct().sorted().toList();
    int[] rank =
        board.shapes.stream()
            .map(text)
            .mapToInt(one -> Collections.binarySearch(sorted, one))
            .toArray();
    return row -> rank[board.columns.shape(row)];
  }

  private static long sortable(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits ^ ((bits >> 63) & Long.MAX_VALUE);
  }
}
