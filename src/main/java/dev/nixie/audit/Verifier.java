package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/// Computes the chain again in Java, trusting none of the log's own functions.
final class Verifier {
  private static final int ENTRIES_PER_PAGE = 25;
  private static final int MAX_FAULTS = 20;

  private record Entry(long seq, List<String> fields, Bytes items, Bytes hash) {}

  private final Database database;
  private final List<String> faults = new ArrayList<>();
  private Head last = Head.START;

  Verifier(Database database) {
    this.database = database;
  }

  Verification verify(Head from) {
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
    last = from;
    long checked = from.seq() == 0 ? Long.MIN_VALUE : from.seq();
    int pageSize = ENTRIES_PER_PAGE;
    while (checked < ends.highest()) {
      List<Entry> entries = entries(checked, ends.highest(), pageSize);
      long upTo = entries.size() < pageSize ? ends.highest() : entries.getLast().seq();
      long items = checkPage(entries, checked, upTo);
      // Aim at some thousands of items a page, whether entries hold one letter or a full batch.
      pageSize = items < 2_000 ? Math.min(pageSize * 2, 400) : ENTRIES_PER_PAGE;
      checked = upTo;
    }
    // A head that is ahead of the entries is a cut tail, which the log's access check reports.
    if (ends.head().seq() <= last.seq() && !ends.head().equals(last)) {
      fault("The log's head does not match its last entry, #" + last.seq() + ".");
    }
    return new Verification(last, List.copyOf(faults));
  }

  /// Returns how many items it read.
  private long checkPage(List<Entry> entries, long after, long upTo) {
    var digests = new TreeMap<Long, List<MessageDigest>>();
    var wanted = new TreeSet<String>();
    var count = new AtomicLong();
    database.forEach(
        """
        select seq, n, source, letter, turn, state, mark, detail, before, after from nixie.item
        where seq > ? and seq <= ? order by seq, n
        """,
        row -> {
          List<MessageDigest> columns = digests.computeIfAbsent(row.getLong(1), _ -> columns());
          for (int column = 2; column <= 10; column++) {
            String value = requireNonNullElse(row.getString(column), "\0");
            field(columns.get(column - 2), value);
            if (column >= 9 && !value.isEmpty()) {
              wanted.add(row.getLong(1) + " " + value);
            }
          }
          count.incrementAndGet();
        },
        after,
        upTo);
    for (Entry entry : entries) {
      MessageDigest items = Bytes.sha256();
      requireNonNullElse(digests.remove(entry.seq()), columns())
          .forEach(column -> items.update(column.digest()));
      check(entry, Bytes.own(items.digest()));
      String plan = Body.parse(entry.fields().getLast()).about(Body.COPY);
      if (plan.matches("\\p{XDigit}{64}")) {
        wanted.add(entry.seq() + " " + plan);
      }
    }
    digests.keySet().forEach(seq -> fault("There are items for #" + seq + ", but no such entry."));
    wanted.stream().gather(Gatherers.windowFixed(50)).forEach(this::checkCopies);
    return count.get();
  }

  /// Each entry is checked against the stored hash before it, so that a fault stays where it is.
  private void check(Entry entry, Bytes items) {
    if (entry.seq() != last.seq() + 1) {
      long first = last.seq() + 1;
      fault(
          first == entry.seq() - 1
              ? "Entry #" + first + " is missing."
              : "Entries #" + first + " to #" + (entry.seq() - 1) + " are missing.");
    } else {
      MessageDigest digest = Bytes.sha256();
      digest.update(HexFormat.of().parseHex(last.hash()));
      entry.fields().forEach(value -> field(digest, value));
      if (!Bytes.own(digest.digest(entry.items().toArray())).equals(entry.hash())) {
        fault("Entry #" + entry.seq() + " was altered.");
      }
    }
    if (!items.equals(entry.items())) {
      fault("The letters of entry #" + entry.seq() + " were altered, added to or removed.");
    }
    last = new Head(entry.seq(), entry.hash().hex());
  }

  /// @param wanted each a sequence number and a digest
  private void checkCopies(List<String> wanted) {
    database.forEach(
        """
        select split_part(w, ' ', 1), split_part(w, ' ', 2), c.bytes from unnest(?::text[]) w
          left join nixie.copy c
            on c.seq = split_part(w, ' ', 1)::bigint and c.digest = split_part(w, ' ', 2)
        """,
        row -> {
          Bytes copy = Bytes.orNull(row.getBytes(3));
          if (copy == null || !copy.digest().hex().equals(row.getString(2))) {
            fault("A payload or plan of entry #" + row.getString(1) + " was altered or removed.");
          }
        },
        (Object) wanted.toArray(String[]::new));
  }

  private List<Entry> entries(long after, long upTo, int limit) {
    return database.query(
        """
        select seq, at, db_user, action, body, items, hash, run from nixie.entry
        where seq > ? and seq <= ? order by seq limit ?
        """,
        row -> {
          Instant at = row.getObject(2, OffsetDateTime.class).toInstant();
          String micros = Long.toString(at.getEpochSecond() * 1_000_000 + at.getNano() / 1_000);
          return new Entry(
              row.getLong(1),
              List.of(
                  row.getString(1),
                  micros,
                  row.getString(3),
                  row.getString(4),
                  row.getString(8),
                  row.getString(5)),
              Bytes.own(row.getBytes(6)),
              Bytes.own(row.getBytes(7)));
        },
        after,
        upTo,
        limit);
  }

  /// A digest for each column of an item, but for `seq`.
  private static List<MessageDigest> columns() {
    return Stream.generate(Bytes::sha256).limit(9).toList();
  }

  private static void field(MessageDigest digest, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
    digest.update(bytes);
  }

  private void fault(String fault) {
    if (faults.size() < MAX_FAULTS && !faults.contains(fault)) {
      faults.add(fault);
    }
  }
}
