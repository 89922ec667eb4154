package dev.nixie.source.postgres;

import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Source;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Reads the dead rows in short ranges of pages, each a statement of its own. No cursor stays open:
/// a paused one would block DDL, and the service's inserts would queue behind that.
final class ChunkedScan {
  private static final long FIRST_PAGES = 128;
  private static final int MAX_ROWS = 12_000;
  private static final Duration QUICK = Duration.ofMillis(150);

  /// The highest page number of PostgreSQL. The last range runs to it, to catch new pages.
  private static final long NO_END = 0xffff_ffffL;

  /// Two, so that the server works on one range while the other is on its way here.
  private static final int IN_FLIGHT = 2;

  /// The pages from `start` on. The last range has no end.
  private record Range(long start, long length, boolean last) {}

  /// Rows are null where the range held too many, and must be read again in parts.
  private record Chunk(Range range, @Nullable List<ByteBuffer> rows, Duration took) {}

  private final Table table;
  private final String sql;
  private final Function<Cells, Letter> reader;
  private final long pages;
  private final Deque<Range> again = new ArrayDeque<>();
  private long position;
  private long length = FIRST_PAGES;

  ChunkedScan(Table table, String select, Function<Cells, Letter> reader) {
    this.table = table;
    this.reader = reader;
    this.pages = pages(table);
    this.sql = "%s where %s".formatted(select, table.mapping().dead());
  }

  Source.Scan run(Predicate<Letter> sink) {
    Duration busy = Duration.ZERO;
    var reading = new ArrayDeque<CompletableFuture<Chunk>>();
    try (ExecutorService readers = Executors.newFixedThreadPool(IN_FLIGHT)) {
      readAhead(reading, readers);
      while (!reading.isEmpty()) {
        Chunk chunk = reading.remove().join();
        busy = busy.plus(chunk.took());
        learn(chunk);
        readAhead(reading, readers);
        if (chunk.rows() != null && !feed(chunk.rows(), sink)) {
          return new Source.Scan(false, busy, "");
        }
      }
      return new Source.Scan(true, busy, "");
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  private boolean feed(List<ByteBuffer> rows, Predicate<Letter> sink) {
    for (ByteBuffer row : rows) {
      if (!sink.test(reader.apply(new Cells(row)))) {
        return false;
      }
    }
    return true;
  }

  private void readAhead(Deque<CompletableFuture<Chunk>> reading, Executor readers) {
    while (reading.size() < IN_FLIGHT && (!again.isEmpty() || position <= pages)) {
      Range range = again.isEmpty() ? nextRange() : again.remove();
      reading.add(CompletableFuture.supplyAsync(() -> read(range), readers));
    }
  }

  private Range nextRange() {
    var range = new Range(position, length, position + length > pages);
    position += length;
    return range;
  }

  /// Ranges grow while they are quick and sparse, which also makes good use of an index on dead
  /// rows. One that turns out dense is read again in quarters.
  private void learn(Chunk chunk) {
    Range range = chunk.range();
    if (chunk.rows() == null) {
      length = Math.max(1, range.length() / 4);
      long end = range.start() + range.length();
      for (long start = range.start(); start < end; start += length) {
        again.add(
            new Range(start, Math.min(length, end - start), range.last() && start + length >= end));
      }
    } else if (chunk.rows().size() < MAX_ROWS / 6 && chunk.took().compareTo(QUICK) < 0) {
      length = range.length() * 2;
    } else if (chunk.took().compareTo(QUICK.multipliedBy(4)) > 0) {
      length = Math.max(range.length() / 2, Math.min(range.length(), FIRST_PAGES));
    }
  }

  private Chunk read(Range range) {
    long end = range.last() ? NO_END : range.start() + range.length();
    int limit = range.length() > 1 ? MAX_ROWS : Integer.MAX_VALUE;
    long began = System.nanoTime();
    List<ByteBuffer> rows =
        table.copy(
            "%s and t.ctid >= '(%s,0)' and t.ctid < '(%s,0)' limit %s"
                .formatted(sql, range.start(), end, limit));
    return new Chunk(
        range, rows.size() < limit ? rows : null, Duration.ofNanos(System.nanoTime() - began));
  }

  /// Of the table, or of its largest partition: a range applies to every partition at once.
  private static long pages(Table table) {
    return table
        .query(
            """
            select greatest(pg_relation_size(?::regclass),
              (select max(pg_relation_size(relid)) from pg_partition_tree(?::regclass)))
              / current_setting('block_size')::int
            """,
            row -> row.getLong(1),
            table.name(),
            table.name())
        .getFirst();
  }
}
