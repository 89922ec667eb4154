package dev.nixie.source.postgres;

import java.util.Set;

/// One column of a table.
///
/// @param type without its length, to which a cast would silently cut a value
record Column(String name, String type) {
  String quoted() {
    return Sql.identifier(name);
  }

  boolean isJson() {
    return type.equals("json") || type.equals("jsonb");
  }

  boolean isText() {
    return type.equals("text") || type.equals("character varying");
  }

  boolean isBytes() {
    return type.equals("bytea");
  }

  boolean isTime() {
    return type.startsWith("timestamp") || type.equals("date");
  }

  boolean isInteger() {
    return Set.of("smallint", "integer", "bigint").contains(type);
  }
}
