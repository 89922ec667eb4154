package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Carries one action out on a batch of rows, inside the caller's transaction.
///
/// A row that was revived and died again differs only in `xmin`, so that is the guard. It covers
/// the payload as well.
final class TableWriter {
  private final Table table;
  private final Action action;
  private final Mapping.Step step;

  /// The id of each row that was refused, with the result. The rest were written.
  private final Map<String, Result> refused = new HashMap<>();

  private TableWriter(Table table, Action action) {
    this.table = table;
    this.action = action;
    this.step = requireNonNull(table.mapping().steps().get(action));
  }

  /// Returns the results of the rows that it did not write.
  static Map<String, Result> write(Table table, Action action, List<Hold.Change> changes) {
    if (!table.database().inTransaction()) {
      throw new IllegalStateException("A row may change only together with its audit entry");
    }
    var writer = new TableWriter(table, action);
    if (writer.needsLocksFirst() || !writer.unopposed(changes)) {
      writer.isolate(changes);
    }
    return writer.refused;
  }

  private boolean needsLocksFirst() {
    return step.first() != null || step.set().isEmpty() || !refusing().isEmpty();
  }

  /// Where nothing has to be looked at under the lock, the update can be its own guard, which saves
  /// the server a third of its work. It writes all or none, as a trigger may have acted on a row
  /// that it then dropped.
  private boolean unopposed(List<Hold.Change> changes) {
    String guarded =
        "%s and t.xmin::text = fixed.letter_version and (select %s from %s) returning 1"
            .formatted(updateSql(table, action), wanted(), table.letter());
    try {
      if (update("savepoint batch;" + Database.impatient(guarded), changes) == changes.size()) {
        return true;
      }
    } catch (SqlProblem e) {
      if (!isRejection(e) && !e.isLockTimeout()) {
        throw e;
      }
    }
    table.database().execute("rollback to savepoint batch");
    return false;
  }

  private String wanted() {
    Mapping mapping = table.mapping();
    return mapping.dead() + (action == Action.REOPEN ? " or " + mapping.closed() : "");
  }

  private List<Mapping.Rule> refusing() {
    return table.mapping().rules().stream()
        .filter(rule -> rule.check().refuses().contains(action))
        .toList();
  }

  /// Locks inside the savepoint: updating a row that an outer transaction has locked would leave a
  /// multixact on it, which slows every later reader.
  private void lock(List<Hold.Change> changes) {
    var versions = new HashMap<String, String>();
    table.query(
        "savepoint batch; select letter.id::text, t.xmin from %s where %s and (%s) for update of t skip locked"
            .formatted(table.from(), table.hasId(), wanted()),
        row -> versions.put(row.getString(1), row.getString(2)) == null,
        (Object) ids(changes));
    for (Hold.Change change : changes) {
      Letter letter = change.letter();
      if (!letter.version().equals(versions.get(letter.id()))) {
        refused.put(letter.id(), new Result.Contended(letter.id()));
      }
    }
  }

  /// A statement of its own, so that it sees whatever committed before the locks were won.
  private void recheck(List<Hold.Change> changes) {
    List<Mapping.Rule> rules = refusing();
    if (rules.isEmpty() || changes.isEmpty()) {
      return;
    }
    table
        .query(
            "select letter.id::text%s from %s where %s"
                .formatted(RowFormat.tests(rules), table.from(), table.hasId()),
            row -> {
              var cells = new Cells(row);
              return Map.entry(cells.text(), RowFormat.checks(cells, rules));
            },
            (Object) ids(changes))
        .forEach(row ->
            row.getValue().stream()
                .filter(check -> !check.isFine())
                .findFirst()
                .ifPresent(check -> refuse(row.getKey(), check.say())));
  }

  /// Halves a batch that the table rejects, until only the row at fault is refused.
  private void isolate(List<Hold.Change> changes) {
    if (changes.isEmpty()) {
      return;
    }
    lock(changes);
    recheck(rest(changes));
    String rejection = attempt(rest(changes));
    if (rejection == null) {
      return;
    }
    table.database().execute("rollback to savepoint batch");
    if (changes.size() == 1) {
      refuse(changes.getFirst().letter().id(), rejection);
    } else {
      isolate(rest(changes.subList(0, changes.size() / 2)));
      isolate(rest(changes.subList(changes.size() / 2, changes.size())));
    }
  }

  /// Returns why the table rejected the batch, or null.
  private @Nullable String attempt(List<Hold.Change> changes) {
    try {
      if (step.first() != null && !changes.isEmpty()) {
        first(step.first(), changes);
      }
      List<Hold.Change> going = rest(changes);
      boolean written =
          step.set().isEmpty()
              || going.isEmpty()
              || update(updateSql(table, action) + " returning 1", going) == going.size();
      return written ? null : "A trigger or row policy dropped the update.";
    } catch (SqlProblem e) {
      if (isRejection(e)) {
        return "The table rejected it: " + e.serverSaid() + ".";
      }
      throw e;
    }
  }

  /// Bad data, a constraint, or a trigger's own exception.
  private static boolean isRejection(SqlProblem e) {
    return Stream.of("22", "23", "P0").anyMatch(e.state()::startsWith);
  }

  private void first(Mapping.First first, List<Hold.Change> changes) {
    var passed =
        new HashSet<>(
            table.query(
                """
                with chosen as (
                  select t.*, letter.id as letter_id, letter.payload as letter_payload,
                    %s is true as letter_already
                  from %s where %s),
                batch as (select * from chosen where not letter_already),
                passed (id) as %s
                select id::text from passed
                union all select letter_id::text from chosen where letter_already
                """
                    .formatted(first.already(), table.from(), table.hasId(), first.statement()),
                row -> row.getString(1),
                (Object) ids(changes)));
    Stream.of(ids(changes))
        .filter(id -> !passed.contains(id))
        .forEach(id -> refuse(id, first.otherwise()));
  }

  /// Returns how many rows changed.
  private int update(String sql, List<Hold.Change> changes) {
    byte[][] payloads =
        changes.stream()
            .map(change -> change.payload() == null ? new byte[0] : change.payload().toArray())
            .toArray(byte[][]::new);
    String[] versions =
        changes.stream().map(change -> change.letter().version()).toArray(String[]::new);
    return table.query(sql, _ -> true, ids(changes), versions, payloads, ids(changes)).size();
  }

  /// Takes the ids, the versions, the payloads, and the ids again: with the join alone, the planner
  /// hashes the whole table for each batch.
  static String updateSql(Table table, Action action) {
    var set = new StringJoiner(", ");
    requireNonNull(table.mapping().steps().get(action))
        .set()
        .forEach((column, value) -> set.add(Sql.identifier(column) + " = " + value.text() + "\n"));
    Column payload = table.payload();
    if (action == Action.FIX && payload != null) {
      // Text is assigned with no cast, which would cut it to a `varchar`'s length.
      String text =
          "convert_from(fixed.letter_payload, 'UTF8')"
              + (payload.isJson() ? "::" + payload.type() : "");
      set.add(
          payload.quoted() + " = " + (payload.isBytes() ? "fixed.letter_payload" : text) + "\n");
    }
    return "update %s t set %sfrom unnest(?::text[], ?::text[], ?::bytea[]) fixed (letter_id, letter_version, letter_payload)\nwhere %s and %s"
        .formatted(table.name(), set, table.key().is("fixed.letter_id"), table.hasId());
  }

  private void refuse(String id, String why) {
    refused.put(id, new Result.Refused(id, why));
  }

  private List<Hold.Change> rest(List<Hold.Change> changes) {
    return changes.stream().filter(change -> !refused.containsKey(change.letter().id())).toList();
  }

  private static String[] ids(List<Hold.Change> changes) {
    return changes.stream().map(change -> change.letter().id()).toArray(String[]::new);
  }
}
