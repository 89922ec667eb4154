package dev.nixie.source.postgres;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Check;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The select list that makes a letter of a row, and its reader.
final class RowFormat {
  /// A larger payload is read by itself, so that a page of them cannot exhaust memory.
  static final int SHARED_PAYLOAD_BYTES = 32 * 1024;

  private static final int FACT_COLUMNS = 9;

  /// Past the year 9999 either way, a time is a placeholder such as `infinity`.
  private static final long MAX_MILLIS = 253_402_300_800_000L;

  private final Table table;
  private final String facts;

  /// @param amountPath the payload fields that lead to the amount; empty where there is none
  RowFormat(Table table, List<String> amountPath) {
    this.table = table;
    Mapping.Reads reads = table.mapping().reads();
    String amount =
        amountPath.isEmpty()
            ? "null"
            : amountPath.stream()
                .map(Sql::literal)
                .collect(joining(", ", "letter.payload #>> array[", "]"));
    this.facts =
        String.join(
            ", ",
            "letter.id",
            "t.xmin",
            reads.key().toString(),
            reads.reason().toString(),
            reads.attempts() + "::bigint",
            millis(reads.time()),
            reads.kind().toString(),
            reads.recipient().toString(),
            amount);
  }

  /// `select … from …`, for [#facts(Cells)].
  String selectFacts() {
    return "select " + facts + " from " + table.from();
  }

  /// `select … from …`, for [#whole]. Payloads over `maxBytes` are left out.
  String selectWhole(int maxBytes, List<Mapping.Rule> rules) {
    // `offset 0` keeps the planner from printing the payload once for each use.
    return """
    select %s, octet_length(printed.text) > %d,
      case when octet_length(printed.text) <= %d then printed.text end, %s, %s is not true%s
    from %s, lateral (select letter.payload::text as text offset 0) printed
    """
        .formatted(
            facts,
            maxBytes,
            maxBytes,
            table.mapping().reads().error(),
            table.mapping().dead(),
            tests(rules),
            table.from());
  }

  /// More columns for a select list, one per rule.
  static String tests(List<Mapping.Rule> rules) {
    return rules.stream().map(rule -> ", " + rule.when()).collect(joining());
  }

  /// The checks that the columns of [#tests] give.
  static List<Check> checks(Cells row, int firstColumn, List<Mapping.Rule> rules) {
    var checks = new ArrayList<Check>();
    int column = firstColumn;
    for (Mapping.Rule rule : rules) {
      if (row.isTrue(column++)) {
        checks.add(rule.check());
      } else if (!rule.otherwise().isEmpty()) {
        checks.add(Check.fine(rule.otherwise()));
      }
    }
    return checks;
  }

  static Letter facts(Cells row) {
    return letter(row, null);
  }

  /// A letter whose payload was left out has no contents.
  static Letter whole(Cells row, List<Mapping.Rule> rules) {
    if (row.isTrue(FACT_COLUMNS)) {
      return letter(row, null);
    }
    return letter(
        row,
        new Letter.Contents(
            row.bytes(FACT_COLUMNS + 1),
            row.text(FACT_COLUMNS + 2),
            checks(row, FACT_COLUMNS + 4, rules),
            row.isTrue(FACT_COLUMNS + 3)));
  }

  private static Letter letter(Cells row, Letter.@Nullable Contents contents) {
    long millis = row.number(5, MAX_MILLIS);
    return new Letter(
        row.text(0),
        row.text(1),
        new Facts(
            row.text(2),
            row.text(3),
            Math.clamp(row.number(4, 0), 0, Integer.MAX_VALUE),
            millis > -MAX_MILLIS && millis < MAX_MILLIS ? Instant.ofEpochMilli(millis) : null,
            row.text(6),
            row.text(7),
            row.text(8)),
        contents);
  }

  /// A number is epoch milliseconds. A timestamp without a zone is UTC.
  private String millis(Sql time) {
    String type = table.typeOf(time);
    if (type.startsWith("timestamp") || type.equals("date")) {
      return "case when isfinite(%s) then (date_part('epoch', %s) * 1000)::bigint end"
          .formatted(time, time);
    } else if (Set.of("bigint", "integer", "numeric", "double precision").contains(type)) {
      return time + "::bigint";
    }
    throw time.from().problem("this must be a timestamp or epoch milliseconds, not " + type + ".");
  }
}
