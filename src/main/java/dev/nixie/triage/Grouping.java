package dev.nixie.triage;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.letter.Money;
import dev.nixie.letter.Totals;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Counts and sums rows by shape in one pass, then folds the shapes into groups.
final class Grouping {
  private record Cell(int shape, String value) {}

  private record Name(String source, String reason, String value) {}

  private Grouping() {}

  static List<Group> of(
      Board board, BitSet rows, @Nullable IntFunction<@Nullable String> field, Instant now) {
    Columns columns = board.columns;
    long lately = now.minus(Group.RECENT).toEpochMilli();

    var cells = new HashMap<Cell, Tally>();
    @Nullable Tally[] byShape = new Tally[board.shapes.size()];
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      int shape = columns.shape(row);
      Tally tally = byShape[shape];
      if (tally == null || field != null) {
        var cell = new Cell(shape, field == null ? "" : requireNonNullElse(field.apply(row), ""));
        tally = cells.computeIfAbsent(cell, _ -> new Tally());
        byShape[shape] = tally;
      }
      tally.add(columns.time(row), columns.steps(row), lately);
    }
    var groups = new HashMap<Name, Group>();
    cells.forEach((cell, tally) -> {
      Shape shape = board.shapes.get(cell.shape());
      groups.compute(
          new Name(shape.origin().name(), shape.reason(), cell.value()),
          (name, sofar) -> tally.addTo(sofar, name, shape, board.retention(shape.origin())));
    });
    return groups.values().stream()
        .sorted(
            Comparator.comparing(Group::reasonClass)
                .thenComparing(Group::count, Comparator.reverseOrder())
                .thenComparing(Group::reason)
                .thenComparing(Group::source)
                .thenComparing(Group::value))
        .toList();
  }

  private static final class Tally {
    private int count;
    private int recent;
    private long oldest = Long.MAX_VALUE;
    private long steps;
    private BigDecimal spilled = BigDecimal.ZERO;

    void add(long time, long rowSteps, long lately) {
      count++;
      recent += time >= lately ? 1 : 0;
      oldest = time == Columns.NO_TIME ? oldest : Math.min(oldest, time);
      // A row has at most 18 digits, so this leaves room for one more.
      if (Math.abs(steps) > Long.MAX_VALUE / 2) {
        spilled = spilled.add(BigDecimal.valueOf(steps));
        steps = 0;
      }
      steps += rowSteps;
    }

    Group addTo(@Nullable Group sofar, Name name, Shape shape, @Nullable Duration retention) {
      Money step = shape.step();
      BigDecimal all = spilled.add(BigDecimal.valueOf(steps));
      Money sum = step == null ? null : new Money(step.unit(), step.value().multiply(all));
      long first =
          sofar == null || sofar.oldest() == null
              ? oldest
              : Math.min(oldest, sofar.oldest().toEpochMilli());
      return new Group(
          name.source(),
          name.reason(),
          shape.reasonClass(),
          name.value(),
          count + (sofar == null ? 0 : sofar.count()),
          first == Long.MAX_VALUE ? null : Instant.ofEpochMilli(first),
          recent + (sofar == null ? 0 : sofar.recent()),
          (sofar == null ? Totals.NONE : sofar.amounts()).plus(sum),
          retention);
    }
  }
}
