package dev.nixie.triage;

import dev.nixie.letter.ReasonClass;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.stream.LongStream;

/// Letters over time, in bars of one round width.
public record Histogram(List<Bar> bars) {
  public static final Histogram EMPTY = new Histogram(List.of());

  /// In seconds. Beyond the last, widths double.
  private static final List<Integer> WIDTHS =
      List.of(
          1, 2, 5, 10, 15, 30, 60, 120, 180, 300, 600, 900, 1800, 3600, 7200, 21600, 43200, 86400);

  /// The letters of one period, by class.
  ///
  /// @param to exclusive
  public record Bar(Instant from, Instant to, int permanent, int passing, int unknown) {
    public int count() {
      return permanent + passing + unknown;
    }

    public int count(ReasonClass type) {
      return switch (type) {
        case PERMANENT -> permanent;
        case TRANSIENT -> passing;
        case UNKNOWN -> unknown;
      };
    }
  }

  /// Round times within the bars, for an axis.
  public List<Instant> ticks(int most) {
    if (bars.isEmpty()) {
      return List.of();
    }
    long from = bars.getFirst().from().toEpochMilli();
    long to = bars.getLast().to().toEpochMilli();
    long step = width(to - from, most + 1);
    return LongStream.iterate(Math.ceilDiv(from, step) * step, at -> at <= to, at -> at + step)
        .mapToObj(Instant::ofEpochMilli)
        .toList();
  }

  static Histogram of(Board board, BitSet rows, int maxBars) {
    Columns columns = board.columns;
    var times = new LongSummaryStatistics();
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      long time = columns.time(row);
      if (time != Columns.NO_TIME) {
        times.accept(time);
      }
    }
    if (times.getCount() == 0) {
      return EMPTY;
    }
    long width = width(times.getMax() - times.getMin(), maxBars);
    long first = Math.floorDiv(times.getMin(), width);
    int used = (int) (Math.floorDiv(times.getMax(), width) - first) + 1;
    // A few letters get empty bars around them, not bars as wide as the window.
    int length = Math.max(used, maxBars / 2);
    long start = (first - (length - used) / 2) * width;
    int[][] counts = new int[3][length];
    int[][] byShape =
        board.shapes.stream()
            .map(shape ->
                switch (shape.reasonClass()) {
                  case PERMANENT -> counts[0];
                  case TRANSIENT -> counts[1];
                  case UNKNOWN -> counts[2];
                })
            .toArray(int[][]::new);
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      long time = columns.time(row);
      if (time != Columns.NO_TIME) {
        byShape[columns.shape(row)][(int) ((time - start) / width)]++;
      }
    }
    var bars = new ArrayList<Bar>();
    for (int i = 0; i < counts[0].length; i++) {
      Instant from = Instant.ofEpochMilli(start + i * width);
      bars.add(new Bar(from, from.plusMillis(width), counts[0][i], counts[1][i], counts[2][i]));
    }
    return new Histogram(List.copyOf(bars));
  }

  private static long width(long span, int maxBars) {
    long width = 0;
    for (int i = 0; width == 0 || span / width + 2 > maxBars; i++) {
      width = i < WIDTHS.size() ? WIDTHS.get(i) * 1000L : width * 2;
    }
    return width;
  }
}
