package dev.nixie.source.postgres;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.settings.Setting;
import dev.nixie.source.Hold;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/// A PostgreSQL table, read and written as a mapping says.
public final class TableSource implements Source {
  private static final int TRACE_PAGE = 5_000;

  /// Counting further would only load the server.
  private static final int MAX_BACKLOG = 10_000;

  /// The catalogue is read again after this, lest a table for the fence appear unnoticed.
  private static final Duration TRUSTED = Duration.ofMinutes(1);

  /// What is known once the database has answered.
  private record Connected(Table table, RowFormat format, String identity, Instant at) {}

  private final Database database;
  private final Setting mapping;
  private final List<String> amountPath;
  private final boolean besideLog;
  private volatile @Nullable Connected connected;

  /// Checks the mapping's form at once, and its fit to the table on first use.
  ///
  /// @param amountPath the payload fields that lead to the amount, if there is one
  /// @param besideLog whether the audit log uses this same [Database]
  public TableSource(
      Database database, Setting mapping, List<String> amountPath, boolean besideLog) {
    Mapping.read(mapping, _ -> true);
    this.database = database;
    this.mapping = mapping;
    this.amountPath = amountPath;
    this.besideLog = besideLog;
  }

  @Override
  public String identity() {
    return connected().identity();
  }

  @Override
  public Set<Trait> traits() {
    Mapping resolved = connected().table().mapping();
    var traits = EnumSet.of(Trait.OVERTAKES);
    if (mapping.get("reviver").flag()) {
      traits.add(Trait.REVIVES_ITSELF);
    }
    if (resolved.proof().hasReceipts()) {
      traits.add(Trait.RECEIPTS);
    }
    if (besideLog) {
      traits.add(Trait.ATOMIC);
    }
    if (resolved.proof().applied().from().isPresent()) {
      traits.add(Trait.CONFIRMS);
    }
    if (resolved.enforcesClose()) {
      traits.add(Trait.ENFORCES);
    }
    return traits;
  }

  @Override
  public boolean offers(Action action) {
    return connected().table().mapping().steps().containsKey(action);
  }

  @Override
  public Scan scan(String cursor, boolean withContents, Predicate<Letter> sink) {
    Connected now = connected();
    ChunkedScan scan =
        withContents
            ? new ChunkedScan(
                now.table(),
                now.format().selectWhole(RowFormat.SHARED_PAYLOAD_BYTES, List.of()),
                row -> RowFormat.whole(row, List.of()))
            : new ChunkedScan(now.table(), now.format().selectFacts(), RowFormat::facts);
    return scan.run(sink);
  }

  @Override
  public Hold hold(Collection<String> ids) {
    Connected now = connected();
    return new TableHold(now.table(), now.format(), ids);
  }

  /// `applied` alone is no proof where the mapping asks for evidence.
  @Override
  public Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    Table table = connected().table();
    Mapping resolved = table.mapping();
    Mapping.Evidence proof = resolved.proof();
    String sql =
        """
        select letter.id::text,
          case when %s then 'DEAD' when %s then 'WAITING' when %s then 'CLOSED' else 'UNKNOWN' end,
          case when %s then %s::text end
        from %s where %s
        """
            .formatted(
                resolved.dead(),
                proof.waiting(),
                resolved.closed(),
                proof.applied(),
                proof.evidence(),
                table.from(),
                table.hasId());
    return ids.stream()
        .gather(Gatherers.windowFixed(TRACE_PAGE))
        .flatMap(page -> table.query(sql, TableSource::proof, (Object) table.ids(page)).stream())
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (one, _) -> one));
  }

  @Override
  public OptionalLong backlog(Map<String, String> tickets) {
    Table table = connected().table();
    Sql waiting = table.mapping().proof().waiting();
    if (!waiting.from().isPresent()) {
      return OptionalLong.empty();
    }
    String sql =
        "select count(*) from (select from %s where %s and not (%s) limit %d) others"
            .formatted(table.from(), waiting, table.hasId(), MAX_BACKLOG);
    return OptionalLong.of(
        table.query(sql, row -> row.getLong(1), (Object) table.ids(tickets.keySet())).getFirst());
  }

  private static Map.Entry<String, Proof> proof(ResultSet row) throws SQLException {
    Proof.Fate fate = Proof.Fate.valueOf(row.getString(2));
    String evidence = row.getString(3);
    return Map.entry(
        row.getString(1),
        fate == Proof.Fate.UNKNOWN && evidence != null
            ? new Proof(Proof.Fate.APPLIED, evidence)
            : new Proof(fate, ""));
  }

  /// Reads only the catalogue, so it works for a login that still lacks these grants.
  @Override
  public String grants(String viewer, String operator) {
    return TableGrants.sql(Table.resolve(database, mapping), viewer, operator);
  }

  private Connected connected() {
    Connected known = connected;
    if (known != null
        && (database.inTransaction() || known.at().plus(TRUSTED).isAfter(Instant.now()))) {
      return known;
    }
    Table table = Table.resolve(database, mapping);
    List<Sql> expressions = table.mapping().expressions();
    try {
      String all = expressions.stream().map(Sql::toString).collect(joining(", "));
      table.query("select %s from %s limit 0".formatted(all, table.from()), _ -> true);
    } catch (SqlProblem e) {
      expressions.forEach(table::typeOf);
      throw e;
    }
    // A table beside the log keeps its history when their database is renamed or restored.
    String home = besideLog ? "" : database.fingerprint() + "/";
    known =
        new Connected(
            table,
            new RowFormat(table, amountPath),
            "postgres:" + home + table.name(),
            Instant.now());
    connected = known;
    return known;
  }
}
