package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import dev.nixie.source.Finding;
import dev.nixie.source.Hold;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.traits.Trait;

/// A PostgreSQL table, read and written as a mapping says.
public final class TableSource implements Source {

  /// The catalogue is read again after this, lest a table for the fence appear unnoticed.
  private static final Duration TRUSTED = Duration.ofMinutes(1);

  /// What is known once the database has answered.
  private record Connected(Table table, RowFormat format, String identity, Instant at) {}

  private final Database database;
  private final Setting mapping;
  private final PayloadRules rules;
  private final boolean besideLog;
  private volatile @Nullable Connected connected;

  /// Checks the mapping's form at once, and its fit to the table on first use.
  ///
  /// @param besideLog whether the audit log uses this same [Database]
  public TableSource(Database database, Setting mapping, PayloadRules rules, boolean besideLog) {
    Mapping.read(mapping, _ -> true);
    this.database = database;
    this.mapping = mapping;
    this.rules = rules;
    Stream.of("reviver", "in-order").forEach(key -> mapping.get(key).flag());
    this.besideLog = besideLog;
  }

  @Override
  public String identity() {
    return connected().identity();
  }

  @Override
  public Set<Trait> traits() {
    Mapping resolved = connected().table().mapping();
    var traits = EnumSet.noneOf(Trait.class);
    if (!mapping.get("in-order").flag()) {
      traits.add(Trait.OVERTAKES);
    }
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
        withContents || now.format().needsPayload()
            ? new ChunkedScan(
                now.table(),
                now.format().selectWhole(RowFormat.SHARED_PAYLOAD_BYTES, List.of()),
                row -> now.format().whole(row, List.of(), RowFormat.SHARED_PAYLOAD_BYTES))
            : new ChunkedScan(now.table(), now.format().selectFacts(), now.format()::facts);
    return scan.run(sink);
  }

  @Override
  public Hold hold(Collection<String> ids) {
    Connected now = connected();
    return new TableHold(now.table(), now.format(), besideLog, ids);
  }

  @Override
  public <T> T transaction(Supplier<T> work) {
    return database.transaction(work);
  }

  @Override
  public Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    return new TableTracer(connected().table()).trace(ids, tickets);
  }

  @Override
  public OptionalLong backlog(Map<String, String> tickets) {
    return new TableTracer(connected().table()).backlog(tickets.keySet());
  }

  @Override
  public Optional<Map<String, Set<String>>> find(Collection<String> names) {
    return Optional.of(new TableTracer(connected().table()).find(names));
  }

  @Override
  public List<Finding> examine() {
    List<Finding> findings = new TableDoctor(Table.resolve(database, mapping)).examine();
    if (findings.getFirst().level() != Finding.Level.FAILURE) {
      requireNonNull(connected());
    }
    return findings;
  }

  /// What it runs to look, and for each action that changes a row.
  public Map<String, String> statements() {
    Table table = connected().table();
    var statements = new LinkedHashMap<String, String>();
    table
        .mapping()
        .steps()
        .forEach((action, step) ->
            statements.put(
                Words.capitalised(Words.name(action)),
                step.set().isEmpty()
                    ? "Nothing. It is recorded in the log only."
                    : TableWriter.updateSql(table, action)));
    statements.put("Look", connected().format().selectFacts() + " where " + table.mapping().dead());
    return statements;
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
            table, new RowFormat(table, rules), "postgres:" + home + table.name(), Instant.now());
    connected = known;
    return known;
  }
}
