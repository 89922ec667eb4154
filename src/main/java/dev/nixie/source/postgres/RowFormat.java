package dev.nixie.source.postgres;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Errors;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.payload.PayloadRules;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The select list that makes a letter of a row, and its reader.
final class RowFormat {
  /// A page of rows leaves a larger payload out, so that it cannot exhaust memory.
  static final int SHARED_PAYLOAD_BYTES = 32 * 1024;

  private final Table table;
  private final String facts;
  private final PayloadRules rules;

  /// Whether the reason is made of the error's text, as the mapping gives none.
  private final boolean fromError;

  RowFormat(Table table, PayloadRules rules) {
    this.rules = rules;
    List<String> amountPath = table.hasJson() ? rules.amountPath() : List.of();
    this.table = table;
    Mapping.Reads reads = table.mapping().reads();
    this.fromError = !reads.reason().from().isPresent();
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
                fromError
                    ? "left(%s::text, %d)".formatted(reads.error(), Errors.MAX_READ + 1)
                    : reads.reason(),
                reads.attempts() + "::bigint",
                millis(reads.time()),
                reads.kind(),
                reads.recipient(),
                amount)
            .map(column -> "(" + column + ")::text")
            .collect(joining(", "));
  }

  /// Whether an amount can be found only by reading the payload here.
  boolean needsPayload() {
    return !table.hasJson() && !rules.amountPath().isEmpty();
  }

  /// `select … from …`, for [#facts(Cells)].
  String selectFacts() {
    return "select " + facts + " from " + table.from();
  }

  /// `select … from …`, for [#whole]. Payloads over `maxBytes` are left out.
  String selectWhole(int maxBytes, List<Mapping.Rule> rules) {
    // `offset 0` keeps the planner from printing the payload once for each use.
    return """
    select %s, octet_length(printed.text)::text,
      case when octet_length(printed.text) <= %d then printed.text end, %s::text, (%s is not true)::text%s%s
    from %s, lateral (select letter.payload%s as text offset 0) printed
    """
        .formatted(
            facts,
            maxBytes,
            table.mapping().reads().error(),
            table.mapping().dead(),
            table.mapping().reads().details().values().stream()
                .map(detail -> ", " + detail + "::text")
                .collect(joining()),
            tests(rules),
            table.from(),
            table.payload() != null && table.payload().isBytes() ? "" : "::text");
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

  Letter facts(Cells row) {
    String id = row.text();
    String version = row.text();
    var facts =
        new Facts(
            row.text(),
            fromError ? Errors.normalised(row.text()) : row.text(),
            Math.clamp(row.number(0), 0, Integer.MAX_VALUE),
            time(row.number(Times.LAST_MILLIS)),
            row.text(),
            row.text(),
            row.text());
    return new Letter(id, version, facts, null);
  }

  /// A letter whose payload was left out has no contents, unless it is too large ever to be read.
  Letter whole(Cells row, List<Mapping.Rule> tested, int maxBytes) {
    Letter letter = facts(row);
    long size = row.number(0);
    if (size > maxBytes && size <= Letter.MAX_PAYLOAD) {
      return letter;
    }
    Bytes payload = row.bytes();
    String error = row.text();
    boolean closed = row.isTrue();
    Set<String> labels = table.mapping().reads().details().keySet();
    Map<String, String> details = labels.isEmpty() ? Map.of() : new LinkedHashMap<>();
    labels.forEach(label -> details.put(label, row.text()));
    var checks = new ArrayList<>(checks(row, tested));
    if (size > Letter.MAX_PAYLOAD) {
      checks.addFirst(
          Check.refusingSends(
              "Its payload has %s bytes, and Nixie reads %s at most. It can be skipped or settled."
                  .formatted(Words.number(size), Words.number(Letter.MAX_PAYLOAD))));
    }
    return new Letter(
        letter.id(),
        letter.version(),
        needsPayload() ? letter.facts().withAmount(rules.amountIn(payload)) : letter.facts(),
        new Letter.Contents(payload, error, checks, closed, Envelope.NONE, details));
  }

  private static @Nullable Instant time(long millis) {
    return millis > -Times.LAST_MILLIS && millis < Times.LAST_MILLIS
        ? Instant.ofEpochMilli(millis)
        : null;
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
