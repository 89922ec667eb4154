package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;

/// What the server's catalogue says about tables. It needs no grant on them.
record Catalogue(Database database) {
  /// Ranges of `ctid` are read without a full scan from this version on.
  private static final int OLDEST_SERVER = 14;

  /// Its names are quoted where they need to be, and `name` has its schema.
  record Relation(String schema, String name, String kind, int server) {}

  Relation relation(Setting table) {
    // As SQL reads the name, or else exactly as it is spelled.
    Relation found =
        database
            .query(
                """
                select quote_ident(n.nspname), format('%I.%I', n.nspname, c.relname), c.relkind,
                  current_setting('server_version_num')::int / 10000
                from pg_class c join pg_namespace n on n.oid = c.relnamespace, (select ?::text as typed) given,
                  lateral (select case when typed ~ '^("[^"]+"|\\w+)(\\.("[^"]+"|\\w+))*$' then to_regclass(typed) end as oid) parsed
                where c.oid = parsed.oid or n.nspname || '.' || c.relname = typed
                  or (c.relname = typed and pg_table_is_visible(c.oid))
                order by c.oid = parsed.oid desc nulls last
                """,
                row ->
                    new Relation(
                        row.getString(1), row.getString(2), row.getString(3), row.getInt(4)),
                table.text())
            .stream()
            .findFirst()
            .orElseThrow(() ->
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
  boolean exists(String table) {
    return database
        .query("select to_regclass(?) is not null", row -> row.getBoolean(1), table)
        .getFirst();
  }

  SequencedMap<String, Column> columns(String table) {
    var columns = new LinkedHashMap<String, Column>();
    database.forEach(
        "select attname, format_type(atttypid, -1) from pg_attribute where attrelid = ?::regclass and attnum > 0 and not attisdropped order by attnum",
        row -> columns.put(row.getString(1), new Column(row.getString(1), row.getString(2))),
        table);
    return columns;
  }

  /// The columns of each unique index that covers all rows, the primary key first.
  List<List<String>> keys(String table) {
    return database.query(
        """
        select array(select a.attname::text from generate_series(0, i.indnkeyatts - 1) n
                       join pg_attribute a on a.attrelid = i.indrelid and a.attnum = i.indkey[n] order by n)
        from pg_index i
        where i.indrelid = ?::regclass and i.indisunique and i.indisvalid and i.indpred is null and i.indexprs is null
        order by i.indisprimary desc, i.indnkeyatts
        """,
        row -> List.of((String[]) row.getArray(1).getArray()),
        table);
  }

  /// The services' tables, each with its column names.
  SequencedMap<String, List<String>> tables() {
    var tables = new LinkedHashMap<String, List<String>>();
    database.forEach(
        """
        select format('%I.%I', n.nspname, c.relname),
          array(select attname::text from pg_attribute where attrelid = c.oid and attnum > 0 and not attisdropped)
        from pg_class c join pg_namespace n on n.oid = c.relnamespace
        where c.relkind in ('r', 'p') and not c.relispartition and n.nspname !~ '^(pg_.*|information_schema|nixie)$'
          and has_schema_privilege(n.oid, 'usage')
        order by 1 limit 5000
        """,
        row -> tables.put(row.getString(1), List.of((String[]) row.getArray(2).getArray())));
    return tables;
  }

  /// The values that a column can have: its enum's labels, those that its checks name, and its most
  /// common ones.
  List<String> values(String table, String column) {
    return database.query(
        """
        select distinct on (value) value from pg_attribute a, lateral (
          select enumlabel::text from pg_enum where enumtypid = a.atttypid
          union all
          select replace((regexp_matches(pg_get_constraintdef(k.oid), '''((?:[^'']|'''')+)''::', 'g'))[1], '''''', '''')
          from pg_constraint k where k.conrelid = a.attrelid and k.contype = 'c' and k.conkey = array[a.attnum]
          union all
          select unnest(s.most_common_vals::text::text[]) from pg_stats s
          where format('%I.%I', s.schemaname, s.tablename) = ? and s.attname = a.attname) known (value)
        where a.attrelid = ?::regclass and a.attname = ? order by value limit 50
        """,
        row -> row.getString(1), table, table, column);
  }
}
