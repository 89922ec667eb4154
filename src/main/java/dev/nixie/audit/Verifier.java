package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nixie.db.Database;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;

/// Computes the chain again in Java, trusting none of the log's own functions.
final class Verifier {
  private static final int ENTRIES_PER_PAGE = 8;

  private final Database database;
  private final Chain chain;
  private final Head from;

  /// Copies up to this entry may have been purged.
  private long purged;

  Verifier(Database database, Head from) {
    this.database = database;
    this.from = from;
    this.chain = new Chain(from);
  }

  Verification verify() {
    record Ends(Head head, long highest) {}
    Ends ends =
        database
            .query(
                """
                select h.seq, coalesce(encode(h.hash, 'hex'), ''),
                  greatest((select max(seq) from nixie.entry), (select max(seq) from nixie.item))
                from (select) one left join nixie.head h on true
                """,
                row -> new Ends(new Head(row.getLong(1), row.getString(2)), row.getLong(3)))
            .getFirst();
    purged = Retention.purgedUpTo(database);
    long checked = from.seq() == 0 ? Long.MIN_VALUE : from.seq();
    int pageSize = ENTRIES_PER_PAGE;
    while (checked < ends.highest()) {
      List<Chain.Link> entries = Chain.links(database, checked, ends.highest(), pageSize);
      long upTo = entries.size() < pageSize ? ends.highest() : entries.getLast().seq();
      long items = checkPage(entries, checked, upTo);
      // Aim at some thousands of items a page, whether entries hold one letter or a full batch.
      pageSize = items < 2_000 ? Math.min(pageSize * 2, 100) : ENTRIES_PER_PAGE;
      checked = upTo;
    }
    // A head that is ahead of the entries is a cut tail, which the log's access check reports.
    Head last = chain.result().head();
    if (ends.head().seq() <= last.seq() && !ends.head().equals(last)) {
      chain.fault("The log's head does not match its last entry, #" + last.seq() + ".");
    }
    return chain.result();
  }

  /// Returns how many items it read.
  private long checkPage(List<Chain.Link> entries, long after, long upTo) {
    var digests = new TreeMap<Long, Chain.Items>();
    var wanted = new LinkedHashSet<Copies.Name>();
    var count = new AtomicLong();
    int columns = Chain.Items.COLUMNS.size();
    Chain.items(
        database,
        after,
        upTo,
        row -> {
          Chain.Items items = digests.computeIfAbsent(row.getLong(1), _ -> new Chain.Items());
          for (int column = 0; column < columns; column++) {
            byte[] value = requireNonNullElse(row.getBytes(column + 2), new byte[1]);
            items.add(column, value);
            if (column >= columns - 2 && value.length > 0) {
              wanted.add(new Copies.Name(row.getLong(1), new String(value, UTF_8)));
            }
          }
          count.incrementAndGet();
        });
    for (Chain.Link entry : entries) {
      chain.check(
          entry, requireNonNullElse(digests.remove(entry.seq()), new Chain.Items()).digest());
      String plan = Body.parse(entry.fields().getLast()).about(Body.COPY);
      if (plan.matches("\\p{XDigit}{64}")) {
        wanted.add(new Copies.Name(entry.seq(), plan));
      }
    }
    digests
        .keySet()
        .forEach(seq -> chain.fault("There are items for #" + seq + ", but no such entry."));
    Copies.read(database, List.copyOf(wanted), this::check);
    return count.get();
  }

  private void check(Copies.Found copy) {
    long seq = copy.name().seq();
    if (copy.altered() || (copy.intact() == null && seq > purged)) {
      chain.fault("A payload or plan of entry #" + seq + " was altered or removed.");
    }
  }
}
