package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Source;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;

/// Reads the dead rows in short ranges of pages, each a statement of its own. No cursor stays open:
/// a paused one would block DDL, and the service's inserts would queue behind that.
final class ChunkedScan {
  private static final long FIRST_PAGES = 128;
  private static final int MAX_ROWS = 12_000;
  private static final Duration QUICK = Duration.ofMillis(150);

  /// The highest page number of PostgreSQL. The last range runs to it, to catch new pages.
  private static final long NO_END = 0xffff_ffffL;

  /// The rows of the pages before `end`, and how many pages to try next.
  private record Chunk(List<Letter> letters, long end, long nextPages, Duration took) {}

  private final Table table;
  private final String sql;
  private final Database.RowReader<Letter> reader;

  ChunkedScan(Table table, String select, Database.RowReader<Letter> reader) {
    this.table = table;
    this.reader = reader;
    this.sql =
        "%s where t.ctid >= ?::tid and t.ctid < ?::tid and %s limit ?"
            .formatted(select, table.mapping().dead());
  }

  /// The next chunk is read while the sink takes this one.
  Source.Scan run(Predicate<Letter> sink) {
    long pages = pages();
    Duration busy = Duration.ZERO;
    try (ExecutorService ahead = Executors.newSingleThreadExecutor()) {
      Chunk chunk = read(0, FIRST_PAGES, pages);
      while (true) {
        Chunk done = chunk;
        busy = busy.plus(done.took());
        CompletableFuture<Chunk> next =
            done.end() == NO_END
                ? null
                : CompletableFuture.supplyAsync(
                    () -> read(done.end(), done.nextPages(), pages), ahead);
        boolean wanted = done.letters().stream().allMatch(sink);
        if (next == null || !wanted) {
          return new Source.Scan(wanted, busy);
        }
        chunk = next.join();
      }
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  /// Ranges grow while they are quick and sparse, which also makes good use of an index on dead
  /// rows. One that turns out dense is read again, shorter.
  private Chunk read(long start, long length, long pages) {
    long end = start + length >= pages && length > 1 ? NO_END : start + length;
    int limit = length > 1 ? MAX_ROWS : Integer.MAX_VALUE;
    long began = System.nanoTime();
    List<Letter> letters = table.query(sql, reader, tid(start), tid(end), limit);
    Duration took = Duration.ofNanos(System.nanoTime() - began);
    if (letters.size() == limit) {
      return new Chunk(List.of(), start, Math.max(1, length / 4), took);
    }
    boolean light = letters.size() < MAX_ROWS / 4 && took.compareTo(QUICK) < 0;
    boolean slow = took.compareTo(QUICK.multipliedBy(4)) > 0 && length > FIRST_PAGES;
    long next = light ? length * 2 : slow ? length / 2 : length;
    return new Chunk(letters, end, Math.max(2, next), took);
  }

  /// Of the table, or of its largest partition: a range applies to every partition at once.
  private long pages() {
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

  private static String tid(long page) {
    return "(" + page + ",0)";
  }
}
