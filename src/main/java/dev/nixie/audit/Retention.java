package dev.nixie.audit;

import dev.nixie.db.Database;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;

/// Removes old payload copies and plans. They are in the chain by digest only, so it still
/// verifies.
public record Retention(AuditLog log, Database database) {
  private static final String UP_TO = "upTo";

  /// How many copies a purge would remove.
  public long count(Instant before) {
    return database
        .query(
            "select count(*) from nixie.purgeable where seq <= ?",
            row -> row.getLong(1),
            lastBefore(before))
        .getFirst();
  }

  public void purge(Instant before, String note) {
    long upTo = lastBefore(before);
    Body body =
        Body.here("", "")
            .noting(note)
            .with(
                Map.of(
                    UP_TO,
                    Long.toString(upTo),
                    Line.SUMMARY,
                    "Removed "
                        + Words.count(count(before), "payload")
                        + " and plans from before "
                        + Times.full(before)));
    log.write(
        "select seq, encode(hash, 'hex') from nixie.purge(?, ?)", _ -> true, body.toJson(), upTo);
  }

  static long purgedUpTo(Database database) {
    return database
        .query(
            "select body from nixie.entry where action = 'purge'",
            row -> Body.parse(row.getString(1)).about(UP_TO))
        .stream()
        .filter(seq -> seq.matches("\\d{1,18}"))
        .mapToLong(Long::parseLong)
        .max()
        .orElse(0);
  }

  private long lastBefore(Instant time) {
    return database
        .query(
            "select max(seq) from nixie.entry where at < ?",
            row -> row.getLong(1),
            time.atOffset(ZoneOffset.UTC))
        .getFirst();
  }
}
