package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nixie.db.SqlProblem;
import dev.nixie.letter.Action;
import dev.nixie.source.Finding;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Checks a mapped table: this login's grants, the mapping's statements, and an index on dead rows.
record TableDoctor(Table table) {
  /// From this many pages on, reading the whole table at each refresh is felt.
  private static final long LARGE = 5_000;

  private static final Pattern FILTER = Pattern.compile("^\\s*Filter: (.*)$", Pattern.MULTILINE);

  List<Finding> examine() {
    var findings = new ArrayList<Finding>();
    String user = Sql.identifier(table.database().address().user());
    List<TableGrants.Grant> missing =
        TableGrants.of(table).stream().filter(grant -> !grant.isHeld(table.database())).toList();
    String sql = missing.stream().map(grant -> grant.sql(user)).collect(joining());
    if (missing.stream().anyMatch(TableGrants.Grant::isForLooking)) {
      return List.of(
          new Finding(
              Finding.Level.FAILURE,
              "This login may not read " + table.name() + ", or what its mapping needs.",
              sql));
    }
    findings.add(
        missing.isEmpty()
            ? statements()
            : new Finding(
                Finding.Level.WARNING,
                "This login can look at " + table.name() + ", but lacks grants for some actions.",
                sql));
    findings.add(
        table.mapping().enforcesClose()
            ? Finding.fine("Closes are enforced: a skipped or settled row is no longer dead.")
            : Finding.warning(
                "Closes are recorded only. The row stays dead, where another tool can revive it."));
    if (table
        .query("select row_security_active(?)", row -> row.getBoolean(1), table.name())
        .getFirst()) {
      findings.add(
          Finding.warning(
              "Row security applies to this login, so Nixie may not see every dead row."));
    }
    findings.add(index());
    return List.copyOf(findings);
  }

  private Finding statements() {
    for (Action action : table.mapping().steps().keySet()) {
      try {
        if (!requireNonNull(table.mapping().steps().get(action)).set().isEmpty()) {
          table.query(
              "explain " + TableWriter.updateSql(table, action),
              _ -> true,
              new String[0],
              new String[0],
              new byte[0][],
              new String[0]);
        }
      } catch (SqlProblem e) {
        return new Finding(
            Finding.Level.FAILURE,
            "The mapping's " + Words.name(action) + " would fail: " + e.serverSaid() + ".",
            "");
      }
    }
    return Finding.fine("This login has the grants for every action on " + table.name() + ".");
  }

  /// The planner is asked, since only it knows which index fits the mapping's condition.
  private Finding index() {
    String plan =
        String.join(
            "\n",
            table.query(
                "set local enable_seqscan = off; explain select from %s where %s"
                    .formatted(table.from(), table.mapping().dead()),
                row -> row.getString(1)));
    Matcher filter = FILTER.matcher(plan);
    if (!filter.find() || (plan.contains("Index Cond") && !plan.contains("Seq Scan"))) {
      return Finding.fine("Dead rows are found without reading live ones.");
    }
    record Part(String name, long pages) {}
    List<Part> parts =
        table.query(
            """
            select format('%I.%I', n.nspname, c.relname), pg_relation_size(c.oid) / current_setting('block_size')::int
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where c.relkind = 'r' and (c.oid = ?::regclass or c.oid in (select relid from pg_partition_tree(?::regclass))) order by 1
            """,
            row -> new Part(row.getString(1), row.getLong(2)), table.name(), table.name());
    String sql =
        parts.stream()
            .map(part ->
                "CREATE INDEX CONCURRENTLY ON %s (%s) WHERE %s;\n"
                    .formatted(part.name(), table.key().names(""), filter.group(1)))
            .collect(joining());
    return parts.stream().mapToLong(Part::pages).sum() >= LARGE
        ? new Finding(
            Finding.Level.WARNING,
            "No index finds the dead rows, so each refresh reads all of "
                + table.name()
                + ", in short steps.",
            sql)
        : new Finding(
            Finding.Level.FINE,
            "No index finds the dead rows. The table is small enough to do without.",
            sql);
  }
}
