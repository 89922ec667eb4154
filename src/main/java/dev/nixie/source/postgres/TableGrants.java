package dev.nixie.source.postgres;

import java.util.LinkedHashSet;

/// The least that the audit roles need on a mapped table.
final class TableGrants {
  private TableGrants() {}

  static String sql(Table table, String viewer, String operator) {
    Mapping mapping = table.mapping();
    var columns = new LinkedHashSet<String>();
    var writes = new LinkedHashSet<String>();
    for (Mapping.Step step : mapping.steps().values()) {
      step.set().keySet().forEach(column -> columns.add(Sql.identifier(column)));
      Mapping.First first = step.first();
      if (first != null && !first.needs().isEmpty()) {
        // The statement's first word is its privilege: insert, update or delete.
        String privilege = first.statement().text().strip().split("\\s", 2)[0];
        writes.add(grant(privilege, table.schema() + "." + first.needs(), operator));
      }
    }
    // Locking a row takes an update grant even where nothing is set.
    columns.add(table.payload());
    var sql = new StringBuilder(grant("usage", "schema " + table.schema(), viewer));
    sql.append(grant("select", table.name(), viewer));
    mapping
        .needs()
        .forEach(other -> sql.append(grant("select", table.schema() + "." + other, viewer)));
    sql.append(grant("update (" + String.join(", ", columns) + ")", table.name(), operator));
    writes.forEach(sql::append);
    return sql.toString();
  }

  private static String grant(String privilege, String on, String role) {
    return "grant " + privilege + " on " + on + " to " + role + ";\n";
  }
}
