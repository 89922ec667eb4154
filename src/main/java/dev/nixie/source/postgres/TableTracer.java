package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.source.Proof;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/// Says where rows are now, and finds them by their keys.
record TableTracer(Table table) {
  private static final int PAGE = 5_000;

  /// Counting further would only load the server.
  private static final int MAX_BACKLOG = 10_000;

  /// `applied` alone is no proof where the mapping asks for evidence.
  ///
  /// @param tickets by id, the transaction that revived it, where the log is in another database
  Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    // Asked first: a transaction that commits after a row was read must not count as committed.
    Map<String, String> transactions = statuses(tickets.values());
    Mapping mapping = table.mapping();
    Mapping.Evidence proof = mapping.proof();
    String sql =
        """
        select letter.id::text,
          case when %s then 'DEAD' when %s then 'WAITING' when %s then 'CLOSED' else 'UNKNOWN' end,
          case when %s then %s::text end
        from %s where %s
        """
            .formatted(
                mapping.dead(),
                proof.waiting(),
                mapping.closed(),
                proof.applied(),
                proof.evidence(),
                table.from(),
                table.hasId());
    var proofs = new HashMap<String, Proof>();
    ids.stream()
        .gather(Gatherers.windowFixed(PAGE))
        .forEach(page ->
            table.query(
                sql,
                row ->
                    proofs.put(
                            row.getString(1),
                            proof(
                                row,
                                transactions.getOrDefault(
                                    tickets.getOrDefault(row.getString(1), ""), "")))
                        == null,
                (Object) table.ids(page)));
    return proofs;
  }

  OptionalLong backlog(Collection<String> own) {
    Sql waiting = table.mapping().proof().waiting();
    if (!waiting.from().isPresent()) {
      return OptionalLong.empty();
    }
    String sql =
        "select count(*) from (select from %s where %s and not (%s) limit %d) others"
            .formatted(table.from(), waiting, table.hasId(), MAX_BACKLOG);
    return OptionalLong.of(
        table.query(sql, row -> row.getLong(1), (Object) table.ids(own)).getFirst());
  }

  /// The ids of the rows, in any state, that have one of these as their id or key.
  Map<String, Set<String>> find(Collection<String> names) {
    var found = new HashMap<String, Set<String>>();
    Sql key = table.mapping().reads().key();
    Database.RowReader<Boolean> take =
        row ->
            found
                .computeIfAbsent(row.getString(1), _ -> new LinkedHashSet<>())
                .add(row.getString(2));
    table.query(
        "select letter.id::text, letter.id::text from %s where %s"
            .formatted(table.from(), table.hasId()),
        take,
        (Object) table.ids(names));
    if (key.from().isPresent()) {
      // In the key's own type, so that an index on it serves.
      String type = table.typeOf(key);
      String[] keys =
          names.stream()
              .filter(name -> !found.containsKey(name))
              .filter(Key.spelling(type))
              .toArray(String[]::new);
      if (keys.length > 0) {
        table.query(
            "select %s::text, letter.id::text from %s where %1$s = any(?::text[]::%s[])"
                .formatted(key, table.from(), type),
            take,
            (Object) keys);
      }
    }
    return found;
  }

  private Map<String, String> statuses(Collection<String> tickets) {
    String[] known =
        tickets.stream()
            .filter(ticket -> !ticket.isEmpty() && ticket.matches("\\d{1,18}"))
            .distinct()
            .toArray(String[]::new);
    // One from the future, as after a restore, would fail the query.
    String sql =
        "select id, coalesce(pg_xact_status(id::xid8), '') from unnest(?::text[]) id where id::bigint < pg_snapshot_xmax(pg_current_snapshot())::text::bigint";
    var statuses = new HashMap<String, String>();
    if (known.length > 0) {
      Stream.of(known).forEach(id -> statuses.put(id, "in progress"));
      table.query(
          sql, row -> statuses.put(row.getString(1), row.getString(2)) == null, (Object) known);
    }
    return statuses;
  }

  private Proof proof(ResultSet row, String transaction) throws SQLException {
    Proof.Fate fate = Proof.Fate.valueOf(row.getString(2));
    String evidence = row.getString(3);
    if (fate == Proof.Fate.DEAD && transaction.equals("in progress")) {
      return new Proof(Proof.Fate.WAITING, "Its change has not committed yet.");
    } else if (fate == Proof.Fate.DEAD && transaction.equals("aborted")) {
      return Proof.UNSENT;
    }
    // A real receipt outweighs a status that looks closed.
    boolean provable =
        fate == Proof.Fate.UNKNOWN
            || (fate == Proof.Fate.CLOSED && table.mapping().proof().hasReceipts());
    return provable && evidence != null
        ? new Proof(Proof.Fate.APPLIED, evidence)
        : new Proof(fate, "");
  }
}
