package dev.nixie.triage;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Mask;
import dev.nixie.letter.Money;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The index at one moment. Any thread may read it.
public final class Board {
  final Columns columns;
  final List<Shape> shapes;
  final Orders orders;
  final FieldValues fields;
  final Map<String, Duration> retentions;

  private final Standings standings;
  private final int size;
  private final PayloadSearch search;

  Board(
      Columns columns,
      List<Shape> shapes,
      Standings standings,
      Orders orders,
      PayloadSearch search,
      FieldValues fields,
      Map<String, Duration> retentions) {
    this.fields = fields;
    this.retentions = retentions;
    this.columns = columns;
    this.shapes = shapes;
    this.standings = standings;
    this.size = columns.size();
    this.orders = orders;
    this.search = search;
  }

  public @Nullable Row row(LetterRef ref) {
    int row = find(ref);
    return row < 0 ? null : row(row);
  }

  /// By each of these that is the id or key of a letter of this source, the ids of such letters.
  public Map<String, Set<String>> named(Origin origin, Set<String> names) {
    var found = new HashMap<String, Set<String>>();
    filter(Selection.UNHANDLED.inStates(State.ALL).inSource(origin.name())).stream()
        .forEach(row -> {
          String id = columns.text(row, Page.Text.ID);
          Stream.of(id, columns.text(row, Page.Text.KEY))
              .filter(names::contains)
              .forEach(name -> found.computeIfAbsent(name, _ -> new LinkedHashSet<>()).add(id));
        });
    return found;
  }

  /// The letters that match. A search covers what is in memory; see [Matches#uncovered].
  public Matches select(Selection selection) {
    BitSet rows = filter(selection);
    int uncovered = narrow(rows, selection.where());
    if (!selection.search().isEmpty()) {
      uncovered += search.narrow(this, rows, selection.search());
    }
    return new Matches(this, rows, uncovered);
  }

  /// Reads the payloads that a search has not covered from their sources.
  ///
  /// @param progress told of each letter; returns false to stop
  public void searchSources(Selection selection, BooleanSupplier progress) {
    if (selection.where() != null) {
      fields.read(this, filter(selection), selection.where().field(), progress);
    }
    if (!selection.search().isEmpty()) {
      search.stream(this, filter(selection), selection.search(), progress);
    }
  }

  /// Sorts by every column now, so that no click has to wait for it.
  public synchronized void prepareOrders() {
    Stream.of(Sort.Column.values()).forEach(column -> orders.of(this, column));
  }

  int size() {
    return size;
  }

  @Nullable Standing standing(int row) {
    return standings.get(row);
  }

  Shape shape(int row) {
    return shapes.get(columns.shape(row));
  }

  /// How long its source is sure to keep a letter; null for ever, or unknown.
  @Nullable Duration retention(Origin origin) {
    return retentions.get(origin.name());
  }

  Row row(int row) {
    return row(columns, row, shape(row), requireNonNull(standings.get(row)));
  }

  static Row row(Columns columns, int row, Shape shape, Standing standing) {
    Money step = shape.step();
    Money amount =
        step == null
            ? null
            : new Money(step.unit(), step.value().multiply(BigDecimal.valueOf(columns.steps(row))));
    return new Row(
        shape.origin(), columns.letter(row, shape), shape.reasonClass(), amount, standing);
  }

  /// The row that has here the letter which an earlier board had in that row, or -1.
  int follow(Board earlier, int row) {
    if (earlier.columns.equals(columns) && row < size && standings.get(row) != null) {
      return row;
    }
    return find(
        new LetterRef(earlier.shape(row).origin().name(), earlier.columns.text(row, Page.Text.ID)));
  }

  int find(LetterRef ref) {
    return columns.find(
        ref.id(),
        row ->
            row < size()
                && standings.get(row) != null
                && shape(row).origin().name().equals(ref.source()));
  }

  /// Leaves in `rows` those that have the value, and returns how many more still might.
  private int narrow(BitSet rows, Field.@Nullable Is wanted) {
    if (wanted == null) {
      return 0;
    }
    IntFunction<@Nullable String> values = fields.of(this, wanted.field());
    int unread = 0;
    for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
      String value = values.apply(row);
      unread += value == null ? 1 : 0;
      rows.set(row, wanted.value().equals(value));
    }
    return unread;
  }

  /// The selection as one predicate, but for what takes payloads.
  private BitSet filter(Selection selection) {
    boolean asShown = selection.reasons().stream().anyMatch(reason -> reason.contains(Mask.DOTS));
    BiPredicate<Shape, String> named =
        (shape, reason) ->
            allows(selection.reasons(), reason)
                || (asShown
                    && selection.reasons().contains(shape.origin().rules().mask().text(reason)));
    boolean byRow = false;
    boolean[] shapeFits = new boolean[shapes.size()];
    for (int i = 0; i < shapeFits.length; i++) {
      Shape shape = shapes.get(i);
      shapeFits[i] =
          selection.covers(shape.origin())
              && (shape.folded() || named.test(shape, shape.reason()))
              && allows(selection.classes(), shape.reasonClass());
      byRow |= shape.folded() && !named.test(shape, shape.reason());
    }
    BitSet rows = sift(selection, shapeFits);
    for (int row = byRow ? rows.nextSetBit(0) : -1; row >= 0; row = rows.nextSetBit(row + 1)) {
      Shape shape = shape(row);
      rows.set(
          row, named.test(shape, shape.reason()) || named.test(shape, columns.reason(row, shape)));
    }
    return rows;
  }

  private BitSet sift(Selection selection, boolean[] shapeFits) {
    long since = selection.since() == null ? Long.MIN_VALUE : selection.since().toEpochMilli();
    long until = selection.until() == null ? Long.MAX_VALUE : selection.until().toEpochMilli();
    // A letter with no time is in no period.
    long from = selection.until() == null ? since : Math.max(since, Columns.NO_TIME + 1);
    var sieve = new Sieve(shapeFits, EnumSet.copyOf(selection.states()), from, until);
    long[] words = new long[(size + 63) / 64];
    if (selection.ids().isEmpty()) {
      for (int row = 0; row < size; row += Page.ROWS) {
        sieve.sift(
            columns.page(row), standings.page(row), row, Math.min(size, row + Page.ROWS), words);
      }
    } else {
      withIds(selection.ids())
          .forEach(row -> sieve.sift(columns.page(row), standings.page(row), row, row + 1, words));
    }
    return BitSet.valueOf(words);
  }

  private IntStream withIds(Set<String> ids) {
    return shapes.stream()
        .map(shape -> shape.origin().name())
        .distinct()
        .flatMapToInt(name -> ids.stream().mapToInt(id -> find(new LetterRef(name, id))))
        .filter(row -> row >= 0);
  }

  private static <T> boolean allows(Set<T> wanted, T value) {
    return wanted.isEmpty() || wanted.contains(value);
  }
}
