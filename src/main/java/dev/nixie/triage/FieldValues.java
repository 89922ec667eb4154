package dev.nixie.triage;

import static java.util.Objects.requireNonNullElseGet;

import dev.nixie.letter.Bytes;
import dev.nixie.wording.Words;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// The values of the payload fields that were last asked about. Rows never change, so they stay
/// true.
final class FieldValues {
  private static final int FIELDS_KEPT = 3;
  private static final int MAX_VALUE = 200;

  /// Values by row, each distinct one stored once.
  private static final class Column {
    final ObjectArrayList<@Nullable String> values = new ObjectArrayList<>();
    final Map<String, String> distinct = new HashMap<>();

    synchronized @Nullable String get(int row) {
      return row < values.size() ? values.get(row) : null;
    }

    /// A long value is cut, and its digest keeps it apart from others that begin alike.
    synchronized void set(int row, String value) {
      String kept =
          value.length() <= MAX_VALUE
              ? value
              : Words.clipped(value, MAX_VALUE) + Bytes.of(value).digest().hex().substring(0, 16);
      values.size(Math.max(values.size(), row + 1));
      values.set(row, distinct.computeIfAbsent(kept, same -> same));
    }
  }

  private final SequencedMap<Field, Column> columns = new LinkedHashMap<>();

  /// The field's value for each row. Null where it takes a payload that has not been read.
  IntFunction<@Nullable String> of(Board board, Field field) {
    Column column = column(field);
    List<String> meant =
        board.shapes.stream().map(shape -> field.in(shape.origin()).name()).toList();
    return row ->
        switch (meant.get(board.columns.shape(row))) {
          case "reason" -> board.shape(row).reason();
          case "kind" -> board.shape(row).kind();
          case "key" -> board.columns.text(row, Page.Text.KEY);
          case "recipient" -> board.columns.text(row, Page.Text.RECIPIENT);
          default -> column.get(row);
        };
  }

  /// Reads the payloads of those rows whose value is not known.
  void read(Board board, BitSet rows, Field field, BooleanSupplier progress) {
    Column column = column(field);
    IntFunction<@Nullable String> known = of(board, field);
    Rereading.read(
        board,
        () -> rows.stream().filter(row -> known.apply(row) == null),
        (row, letter) -> {
          Origin origin = board.shape(row).origin();
          Field meant = field.in(origin);
          column.set(
              row,
              meant.isInPayload() ? origin.rules().valueAt(letter.payload(), meant.name()) : "");
        },
        row -> column.set(row, ""),
        progress);
  }

  private synchronized Column column(Field field) {
    Column column = requireNonNullElseGet(columns.get(field), Column::new);
    columns.putLast(field, column);
    if (columns.size() > FIELDS_KEPT) {
      columns.pollFirstEntry();
    }
    return column;
  }
}
