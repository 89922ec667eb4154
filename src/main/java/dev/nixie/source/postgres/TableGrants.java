package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nixie.db.Database;
import dev.nixie.letter.Action;
import java.util.LinkedHashSet;
import java.util.List;

/// The least that a login needs on a mapped table.
final class TableGrants {
  /// One privilege.
  ///
  /// @param columns empty for the whole table
  record Grant(String privilege, String on, List<String> columns) {
    boolean isForLooking() {
      return privilege.equals("usage") || privilege.equals("select");
    }

    String sql(String role) {
      return "grant "
          + privilege
          + (columns.isEmpty()
              ? ""
              : columns.stream().map(Sql::identifier).collect(joining(", ", " (", ")")))
          + " on "
          + (privilege.equals("usage") ? "schema " : "")
          + on
          + " to "
          + role
          + ";\n";
    }

    boolean isHeld(Database database) {
      String test =
          privilege.equals("usage")
              ? "has_schema_privilege(name::regnamespace, privilege)"
              : columns.isEmpty()
                  ? "has_table_privilege(name, privilege)"
                  : "(select bool_and(has_column_privilege(name, one, privilege)) from unnest(columns) one)";
      return database
          .query(
              "select "
                  + test
                  + " from (select ?::text, ?::text, ?::text[]) given (name, privilege, columns)",
              row -> row.getBoolean(1),
              on,
              privilege,
              columns.toArray(String[]::new))
          .getFirst();
    }
  }

  private TableGrants() {}

  static String sql(Table table, String viewer, String operator) {
    return of(table).stream()
        .map(grant -> grant.sql(grant.isForLooking() ? viewer : operator))
        .collect(joining());
  }

  static List<Grant> of(Table table) {
    Mapping mapping = table.mapping();
    var grants =
        new LinkedHashSet<>(
            List.of(
                new Grant("usage", table.schema(), List.of()),
                new Grant("select", table.name(), List.of())));
    mapping
        .needs()
        .forEach(other -> grants.add(new Grant("select", table.schema() + "." + other, List.of())));
    var columns = new LinkedHashSet<String>();
    for (Mapping.Step step : mapping.steps().values()) {
      columns.addAll(step.set().keySet());
      Mapping.First first = step.first();
      if (first != null && !first.needs().isEmpty()) {
        // The statement's first word is its privilege: insert, update or delete.
        grants.add(
            new Grant(
                first.statement().text().strip().split("\\s", 2)[0],
                table.schema() + "." + first.needs(),
                List.of()));
      }
    }
    // Locking a row takes an update grant even where nothing is set.
    if (mapping.steps().containsKey(Action.FIX) || columns.isEmpty()) {
      columns.add(requireNonNullElse(table.payload(), table.key().columns().getFirst()).name());
    }
    grants.add(new Grant("update", table.name(), List.copyOf(columns)));
    return List.copyOf(grants);
  }
}
