package dev.nixie.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The runs in the log, and their leases.
public final class RunBook {
  private static final int PAGE = 20_000;

  /// One letter of an entry that bears on a run.
  ///
  /// @param identity of its source
  /// @param own whether the entry is the run's, and not a person's resolving of some letter
  public record Step(
      long seq,
      boolean own,
      Instant at,
      String action,
      String identity,
      String letter,
      int turn,
      Stored state) {}

  private final AuditLog log;
  private final Database database;

  RunBook(AuditLog log, Database database) {
    this.log = log;
    this.database = database;
  }

  /// Begins a run, and gives the caller its lease.
  ///
  /// @param slot null, or a name that only one running run may have
  /// @throws Lease.Lost if the slot is taken
  public Lease open(
      String action, Body body, String pace, @Nullable String slot, List<Bytes> copies) {
    return call(action, body, Lease.of(-1), RunState.RUNNING, pace, slot, copies);
  }

  /// Changes a run's state, its pace or both. A change of state ends the lease that it had.
  ///
  /// @throws Lease.Lost if the run is no longer as `seen` has it
  public Lease steer(
      String action, Body body, Lease seen, @Nullable RunState state, @Nullable String pace) {
    return call(action, body, seen, state, pace, null, List.of());
  }

  /// Shows that the holder lives, and returns the pace that it must keep.
  ///
  /// @throws Lease.Lost if it is no longer the holder
  public String beat(Lease lease, boolean done, String progress) {
    String sql = "select nixie.beat(?, ?, ?, ?); commit";
    return database
        .transaction(() ->
            database.query(
                sql,
                row -> Optional.ofNullable(row.getString(1)),
                lease.run(),
                lease.epoch(),
                done,
                progress))
        .getFirst()
        .orElseThrow(Lease.Lost::new);
  }

  /// Every run that is not over, and the newest of the others. Newest first.
  public List<RunRecord> latest(int limit) {
    return records(
        "state not in ('stopped', 'done') or id in (select id from nixie.run order by id desc limit ?)",
        limit);
  }

  public RunRecord get(long id) {
    return records("id = ?", id).stream()
        .findFirst()
        .orElseThrow(() -> new Problem("There is no run " + id + ". `nixie runs` lists them."));
  }

  /// The run's entries that are about no letter, oldest first.
  public List<Line> events(long run, long after) {
    String sql =
        AuditReader.LINE
            + """
             from nixie.entry e left join nixie.item i on i.seq = e.seq and i.n = 1
            where e.run = ? and e.seq > ? and i.n is null order by e.seq
            """;
    return database.query(sql, log.reader().lineReader(), run, after);
  }

  /// The letters of the run's entries after `after`, in order, and those that people have resolved.
  public void steps(long run, long after, Consumer<Step> sink) {
    record Batch(long seq, boolean own, Instant at, String action, String identity, int size) {}
    List<Batch> batches =
        database.query(
            """
            select seq, at, action, body, (select max(n) from nixie.item i where i.seq = e.seq), run
            from nixie.entry e
            where (run = ? or action in ('resolve-sent', 'resolve-not-sent')) and seq > ? order by seq
            """,
            row ->
                new Batch(
                    row.getLong(1),
                    row.getLong(6) == run,
                    row.getObject(2, OffsetDateTime.class).toInstant(),
                    row.getString(3),
                    Body.parse(row.getString(4)).identity(),
                    row.getInt(5)),
            run,
            after);
    for (Iterator<Batch> rest = batches.iterator(); rest.hasNext(); ) {
      var page = new HashMap<Long, Batch>();
      for (int size = 0; size < PAGE && rest.hasNext(); ) {
        Batch batch = rest.next();
        page.put(batch.seq(), batch);
        size += batch.size();
      }
      database.forEach(
          "select seq, letter, turn, state from nixie.item where seq = any(?) order by seq, n",
          row -> {
            Batch batch = requireNonNull(page.get(row.getLong(1)));
            sink.accept(
                new Step(
                    batch.seq(),
                    batch.own(),
                    batch.at(),
                    batch.action(),
                    batch.identity(),
                    row.getString(2),
                    row.getInt(3),
                    Stored.named(row.getString(4))));
          },
          (Object) page.keySet().stream().mapToLong(Long::longValue).toArray());
    }
  }

  private List<RunRecord> records(String condition, Object value) {
    record Held(
        long id,
        long seq,
        RunState state,
        int epoch,
        Duration quiet,
        String pace,
        String progress) {}
    List<Held> held =
        database.query(
            "select id, seq, upper(state), epoch, (extract(epoch from clock_timestamp() - beat) * 1000)::bigint, pace, progress from nixie.run where "
                + condition
                + " order by id desc",
            row ->
                new Held(
                    row.getLong(1),
                    row.getLong(2),
                    RunState.valueOf(row.getString(3)),
                    row.getInt(4),
                    Duration.ofMillis(row.getLong(5)),
                    row.getString(6),
                    row.getString(7)),
            value);
    Map<Long, Line> lines =
        database
            .query(
                AuditReader.LINE
                    + " from nixie.entry e left join nixie.item i on false where e.seq = any(?)",
                log.reader().lineReader(),
                (Object)
                    held.stream()
                        .flatMapToLong(one -> LongStream.of(one.id(), one.seq()))
                        .toArray())
            .stream()
            .collect(toMap(Line::seq, line -> line));
    // A run whose entries are missing is for `verify` to report.
    return held.stream()
        .filter(one -> lines.containsKey(one.id()) && lines.containsKey(one.seq()))
        .map(one ->
            new RunRecord(
                requireNonNull(lines.get(one.id())),
                requireNonNull(lines.get(one.seq())),
                one.state(),
                one.epoch(),
                one.quiet(),
                one.pace(),
                one.progress()))
        .toList();
  }

  private Lease call(
      String action,
      Body body,
      Lease seen,
      @Nullable RunState state,
      @Nullable String pace,
      @Nullable String slot,
      List<Bytes> copies) {
    return log.write(
        "select seq, encode(hash, 'hex'), new_run, new_epoch from nixie.steer(?,?,?,?,?,?,?,?)",
        row -> new Lease(row.getLong(3), row.getInt(4)),
        action,
        body.toJson(),
        seen.run(),
        seen.epoch(),
        state == null ? null : Words.name(state),
        pace,
        slot,
        copies.stream().map(Bytes::toArray).toArray(byte[][]::new));
  }
}
