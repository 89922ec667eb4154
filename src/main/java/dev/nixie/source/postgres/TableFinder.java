package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.discovery.Proposal;
import dev.nixie.discovery.Sketch;
import dev.nixie.settings.Setting;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeSet;

/// Looks through a database's catalogue for tables that may hold dead letters.
public final class TableFinder {
  /// Each preset, and the columns that give its table away.
  private static final Map<String, List<String>> SIGNS =
      Map.of(
          "inbox",
              List.of(
                  "id",
                  "key",
                  "operation",
                  "status",
                  "attempts",
                  "dead_letter_reason",
                  "received_at"),
          "outbox",
              List.of(
                  "id",
                  "event",
                  "status",
                  "attempts",
                  "dead_letter_reason",
                  "correlation_id",
                  "created_at"),
          "undolog", List.of("dead_letter_id", "compensation_fn", "state"),
          "oban", List.of("worker", "errors", "discarded_at", "state"),
          "river", List.of("kind", "errors", "finalized_at", "state"),
          "pg-boss",
              List.of(
                  "name", "retry_limit", "completed_on", "output", "start_after", "keep_until"));

  private final Catalogue catalogue;

  public TableFinder(Database database) {
    this.catalogue = new Catalogue(database);
  }

  /// Every table, with the preset that fits it or nothing. pg-boss's archive looks like its jobs,
  /// but nothing runs there.
  public SequencedMap<String, String> presets() {
    var presets = new LinkedHashMap<String, String>();
    catalogue
        .tables()
        .forEach((table, columns) ->
            presets.put(
                table,
                SIGNS.keySet().stream()
                    .filter(preset ->
                        columns.containsAll(SIGNS.get(preset)) && !columns.contains("archived_on"))
                    .findFirst()
                    .orElse("")));
    return presets;
  }

  /// Those whose name or columns suggest that they could, before their values are looked at.
  public List<String> suspects() {
    return catalogue.tables().entrySet().stream()
        .filter(table ->
            Proposal.isDeadName(table.getKey())
                || table.getValue().stream().anyMatch(Proposal::isStatusName))
        .map(Map.Entry::getKey)
        .toList();
  }

  public Sketch sketch(Setting name) {
    return sketch(catalogue.relation(name).name());
  }

  /// For a name as [#presets] gives it.
  public Sketch sketch(String table) {
    List<Sketch.Field> fields =
        catalogue.columns(table).values().stream()
            .map(column -> {
              Sketch.Type type =
                  column.isJson()
                      ? Sketch.Type.JSON
                      : column.isBytes()
                          ? Sketch.Type.BYTES
                          : column.isTime()
                              ? Sketch.Type.TIME
                              : column.isInteger()
                                  ? Sketch.Type.INTEGER
                                  : column.isText() ? Sketch.Type.TEXT : Sketch.Type.OTHER;
              return new Sketch.Field(
                  column.name(),
                  type,
                  Proposal.isStatusName(column.name()) ? values(table, column) : List.of());
            })
            .toList();
    return new Sketch(table, fields, catalogue.keys(table));
  }

  /// With those of its first rows, since a new table has no statistics.
  private List<String> values(String table, Column column) {
    var values = new TreeSet<>(catalogue.values(table, column.name()));
    try {
      values.addAll(
          catalogue
              .database()
              .query(
                  "select distinct v from (select left(%s::text, 60) from %s limit 5000) first (v) where v is not null limit 50"
                      .formatted(column.quoted(), table),
                  row -> row.getString(1)));
    } catch (SqlProblem unreadable) {
      // The preview will say so.
    }
    return List.copyOf(values);
  }
}
