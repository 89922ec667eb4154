package dev.nixie.discovery;

import java.util.List;
import java.util.Set;

/// An unknown table, as far as a mapping needs to know it.
///
/// @param keys the columns of each unique index, the primary key first
public record Sketch(String table, List<Field> fields, List<List<String>> keys) {
  /// What a column can serve as.
  public enum Type {
    JSON,
    BYTES,
    TEXT,
    TIME,
    INTEGER,
    OTHER
  }

  /// One column.
  ///
  /// @param values those that it is known to take, where it may be a status
  public record Field(String name, Type type, List<String> values) {}

  public List<String> names(Set<Type> types) {
    return fields.stream().filter(field -> types.contains(field.type)).map(Field::name).toList();
  }

  public List<String> values(String column) {
    return fields.stream()
        .filter(field -> field.name.equals(column))
        .flatMap(field -> field.values.stream())
        .toList();
  }
}
