package dev.nixie.source.postgres;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The select list that makes a letter of a row, and its reader.
final class RowFormat {
  /// A larger payload is read by itself, so that a page of them cannot exhaust memory.
  static final int SHARED_PAYLOAD_BYTES = 32 * 1024;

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
        Stream.of(
                "letter.id",
                "t.xmin",
                reads.key(),
                reads.reason(),
                reads.attempts() + "::bigint",
                millis(reads.time()),
                reads.kind(),
                reads.recipient(),
                amount)
            .map(column -> "(" + column + ")::text")
            .collect(joining(", "));
  }

  /// `select … from …`, for [#facts(Cells)].
  String selectFacts() {
    return "select " + facts + " from " + table.from();
  }

  /// `select … from …`, for [#whole]. Payloads over `maxBytes` are left out.
  String selectWhole(int maxBytes, List<Mapping.Rule> rules) {
    // `offset 0` keeps the planner from printing the payload once for each use.
    return """
    select %s, (octet_length(printed.text) > %d)::text,
      case when octet_length(printed.text) <= %d then printed.text end, %s::text, (%s is not true)::text%s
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
    return rules.stream().map(rule -> ", " + rule.when() + "::text").collect(joining());
  }

  /// The checks that the columns of [#tests] give.
  static List<Check> checks(Cells row, List<Mapping.Rule> rules) {
    var checks = new ArrayList<Check>();

    for (Mapping.Rule rule : rules) {
      if (row.isTrue()) {
        checks.add(rule.check());
      } else if (!rule.otherwise().isEmpty()) {
        checks.add(Check.fine(rule.otherwise()));
      }
    }
    return checks;
  }

  static Letter facts(Cells row) {
    String id = row.text();
    String version = row.text();
    var facts =
        new Facts(
            row.text(),
            row.text(),
            Math.clamp(row.number(0), 0, Integer.MAX_VALUE),
            time(row.number(MAX_MILLIS)),
            row.text(),
            row.text(),
            row.text());
    return new Letter(id, version, facts, null);
  }

  /// A letter whose payload was left out has no contents.
  static Letter whole(Cells row, List<Mapping.Rule> rules) {
    Letter letter = facts(row);
    if (row.isTrue()) {
      return letter;
    }
    Bytes payload = row.bytes();
    String error = row.text();
    boolean closed = row.isTrue();
    return new Letter(
        letter.id(),
        letter.version(),
        letter.facts(),
        new Letter.Contents(payload, error, checks(row, rules), closed, Envelope.NONE));
  }

  private static @Nullable Instant time(long millis) {
    return millis > -MAX_MILLIS && millis < MAX_MILLIS ? Instant.ofEpochMilli(millis) : null;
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
