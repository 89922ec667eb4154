package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/// A mapping, checked against the catalogue. It builds the parts that all statements share.
///
/// @param name quoted, with its schema
/// @param id the quoted id column
/// @param payload the quoted payload column
record Table(
    Database database,
    Mapping mapping,
    String schema,
    String name,
    String id,
    String idType,
    String payload,
    String payloadType) {
  /// Ranges of `ctid` are read without a full scan from this version on.
  private static final int OLDEST_SERVER = 14;

  private record Relation(String schema, String name, String kind, int server) {}

  private record Column(String name, String type, boolean unique) {}

  static Table resolve(Database database, Setting yaml) {
    Relation relation = relation(database, yaml.get("table"));
    Mapping mapping =
        Mapping.read(yaml, other -> exists(database, relation.schema() + "." + other));
    Map<String, Column> columns = columns(database, relation.name());
    Column id = column(columns, mapping.id().text(), mapping.id());
    if (!id.unique()) {
      throw mapping.id().problem("the id must be the primary key, or a unique column.");
    }
    Column payload = column(columns, mapping.payloadColumn().text(), mapping.payloadColumn());
    if (!Set.of("json", "jsonb").contains(payload.type())) {
      throw mapping.payloadColumn().problem("the payload column must be json or jsonb.");
    }
    for (Mapping.Step step : mapping.steps().values()) {
      step.set().forEach((name, value) -> column(columns, name, value.from()));
    }
    return new Table(
        database,
        mapping,
        relation.schema(),
        relation.name(),
        Sql.identifier(id.name()),
        id.type(),
        Sql.identifier(payload.name()),
        payload.type());
  }

  /// The row as `t`, and beside it `letter`, which spares a mapping from naming those two columns.
  String from() {
    return "%s t, lateral (select t.%s as id, t.%s as payload) letter".formatted(name, id, payload);
  }

  /// Takes one parameter: see [#ids].
  String hasId() {
    return "t.%s = any(?::text[]::%s[])".formatted(id, idType);
  }

  /// Leaves out text that no id of this type can have, which would fail the cast for all.
  String[] ids(Collection<String> ids) {
    Predicate<String> possible =
        switch (idType) {
          case "uuid" ->
              Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                  .asMatchPredicate();
          case "smallint" -> integer(Short.SIZE);
          case "integer" -> integer(Integer.SIZE);
          case "bigint" -> integer(Long.SIZE);
          case "numeric" -> Pattern.compile("-?\\d+(\\.\\d+)?").asMatchPredicate();
          default -> text -> text.indexOf(0) < 0;
        };
    return ids.stream().filter(possible).toArray(String[]::new);
  }

  /// Runs SQL in which a bare table name means the one in this table's schema.
  <T> List<T> query(String sql, Database.RowReader<T> reader, Object... parameters) {
    return database.query(searchPath() + sql, reader, parameters);
  }

  /// Like [#query], for many rows and no parameters. See [Cells].
  List<ByteBuffer> copy(String select) {
    return database.copy(searchPath(), select);
  }

  private String searchPath() {
    return "select set_config('search_path', " + Sql.literal(schema + ", public") + ", true);";
  }

  /// The type of a mapping's expression. One that does not run is reported with its line.
  String typeOf(Sql expression) {
    try {
      String sql =
          "select pg_typeof((select %s from %s limit 0))::text".formatted(expression, from());
      return query(sql, row -> row.getString(1)).getFirst();
    } catch (SqlProblem e) {
      if (e.state().startsWith("42") && !e.state().equals("42501")) {
        throw expression
            .from()
            .problem(
                "this does not fit %s: %s. Set this key for the source in your profile."
                    .formatted(name, e.serverSaid()));
      }
      throw e;
    }
  }

  private static Predicate<String> integer(int bits) {
    Predicate<String> digits = Pattern.compile("-?\\d{1,19}").asMatchPredicate();
    return digits.and(text -> new BigInteger(text).bitLength() < bits);
  }

  private static Relation relation(Database database, Setting table) {
    Relation found =
        database
            .query(
                """
                select quote_ident(n.nspname), format('%I.%I', n.nspname, c.relname), c.relkind,
                  current_setting('server_version_num')::int / 10000
                from pg_class c join pg_namespace n on n.oid = c.relnamespace
                where c.oid = to_regclass(?)
                """,
                row ->
                    new Relation(
                        row.getString(1), row.getString(2), row.getString(3), row.getInt(4)),
                table.text())
            .stream()
            .findFirst()
            .orElseThrow(
                () ->
                    new Problem(
                        "There is no table %s in %s (%s). Set `table` for the source in the profile."
                            .formatted(table.text(), database.name(), database.address())));
    if (!Set.of("r", "p").contains(found.kind())) {
      throw table.problem("this must be a table, because writes are guarded on its row versions.");
    } else if (found.server() < OLDEST_SERVER) {
      throw new Problem(
          "%s runs PostgreSQL %d. Nixie needs %d or newer."
              .formatted(database.name(), found.server(), OLDEST_SERVER));
    }
    return found;
  }

  /// True also without a grant on it: a fence that cannot be written must fail, not drop out.
  private static boolean exists(Database database, String table) {
    return database
        .query("select to_regclass(?) is not null", row -> row.getBoolean(1), table)
        .getFirst();
  }

  private static Map<String, Column> columns(Database database, String table) {
    var columns = new LinkedHashMap<String, Column>();
    // Types come without their length, to which a cast would silently cut an id.
    database.forEach(
        """
        select a.attname, format_type(a.atttypid, -1),
          exists (select from pg_index i
                  where i.indrelid = a.attrelid and i.indisunique and i.indisvalid
                    and i.indpred is null and i.indnkeyatts = 1 and i.indkey[0] = a.attnum)
        from pg_attribute a
        where a.attrelid = ?::regclass and a.attnum > 0 and not a.attisdropped order by a.attnum
        """,
        row ->
            columns.put(
                row.getString(1),
                new Column(row.getString(1), row.getString(2), row.getBoolean(3))),
        table);
    return columns;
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
