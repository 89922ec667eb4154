package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.settings.Setting;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A mapping, checked against the catalogue. It builds the parts that all statements share.
///
/// @param name quoted, with its schema
/// @param payload null where the mapping names none, and the whole row stands in
record Table(
    Database database,
    Mapping mapping,
    String schema,
    String name,
    Key key,
    @Nullable Column payload) {
  static Table resolve(Database database, Setting yaml) {
    var catalogue = new Catalogue(database);
    Catalogue.Relation relation = catalogue.relation(yaml.get("table"));
    Mapping mapping =
        Mapping.read(yaml, other -> catalogue.exists(relation.schema() + "." + other));
    Map<String, Column> columns = catalogue.columns(relation.name());
    List<Column> id = mapping.id().list().stream().map(name -> column(columns, name)).toList();
    if (catalogue.keys(relation.name()).stream()
        .noneMatch(id.stream().map(Column::name).toList()::containsAll)) {
      throw mapping
          .id()
          .problem(
              "the id must be the primary key, or unique. Write a key of several columns as a list.");
    }
    Column payload =
        mapping.payloadColumn().isPresent() ? column(columns, mapping.payloadColumn()) : null;
    if (payload != null && !(payload.isJson() || payload.isText() || payload.isBytes())) {
      throw mapping
          .payloadColumn()
          .problem("the payload column must be json, jsonb, text or bytea.");
    }
    for (Mapping.Step step : mapping.steps().values()) {
      step.set().forEach((name, value) -> column(columns, name, value.from()));
    }
    return new Table(database, mapping, relation.schema(), relation.name(), new Key(id), payload);
  }

  boolean hasJson() {
    return payload == null || payload.isJson();
  }

  /// The row as `t`, and beside it `letter`, which spares a mapping from naming those columns.
  String from() {
    return name + " t, lateral " + letter();
  }

  String letter() {
    return "(select %s as id, %s as payload) letter"
        .formatted(key.id(), payload == null ? "to_jsonb(t)" : "t." + payload.quoted());
  }

  /// Takes one parameter: see [#ids].
  String hasId() {
    return key.isAny();
  }

  String[] ids(Collection<String> ids) {
    return key.possible(ids);
  }

  /// Runs SQL in which a bare table name means the one in this table's schema.
  <T> List<T> query(String sql, Database.RowReader<T> reader, Object... parameters) {
    return database.query(searchPath() + sql, reader, parameters);
  }

  /// Like [#query], for many rows and no parameters. See [Cells].
  List<ByteBuffer> copy(String select) {
    return database.copy(searchPath(), select);
  }

  /// The type of a mapping's expression. One that does not run is reported with its line.
  String typeOf(Sql expression) {
    try {
      String sql =
          "select pg_typeof((select %s from %s limit 0))::text".formatted(expression, from());
      return query(sql, row -> row.getString(1)).getFirst();
    } catch (SqlProblem e) {
      if (e.state().matches("42.*|22P02") && !e.state().equals("42501")) {
        throw expression
            .from()
            .problem(
                "this does not fit %s: %s. Set this key for the source in your profile."
                    .formatted(name, e.serverSaid()));
      }
      throw e;
    }
  }

  /// The zone is fixed, since a time can be part of an id.
  private String searchPath() {
    return "select set_config('timezone', 'UTC', true), set_config('search_path', "
        + Sql.literal(schema + ", public")
        + ", true);";
  }

  private static Column column(Map<String, Column> columns, Setting name) {
    return column(columns, name.text(), name);
  }

  private static Column column(Map<String, Column> columns, String name, Setting from) {
    Column column = columns.get(name);
    if (column == null) {
      throw from.problem(
          "the table has no column %s, only %s. Set this key for the source in your profile."
              .formatted(name, String.join(", ", columns.keySet())));
    }
    return column;
  }
}
