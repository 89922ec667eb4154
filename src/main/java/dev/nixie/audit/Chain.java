package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The chain's hashes, worked out in Java, for the log and for an export of it.
final class Chain {
  private static final int MAX_FAULTS = 20;

  /// One entry, as it is stored.
  ///
  /// @param fields what its hash covers before its items: number, time, login, action, run and body
  record Link(long seq, List<String> fields, Bytes items, Bytes hash) {}

  /// The digest of an entry's items, a column at a time.
  static final class Items {
    static final List<String> COLUMNS =
        List.of("n", "source", "letter", "turn", "state", "mark", "detail", "before", "after");

    private final List<MessageDigest> columns =
        Stream.generate(Bytes::sha256).limit(COLUMNS.size()).toList();

    void add(int column, byte[] value) {
      field(columns.get(column), value);
    }

    Bytes digest() {
      MessageDigest all = Bytes.sha256();
      columns.forEach(column -> all.update(column.digest()));
      return Bytes.own(all.digest());
    }
  }

  private final List<String> faults = new ArrayList<>();
  private Head last;

  Chain(Head from) {
    last = from;
  }

  /// Each entry is checked against the stored hash before it, so that a fault stays where it is.
  ///
  /// @param items null where the entry's text is masked, and only its place can be checked
  void check(Link entry, @Nullable Bytes items) {
    if (entry.seq() != last.seq() + 1) {
      long first = last.seq() + 1;
      fault(
          first == entry.seq() - 1
              ? "Entry #" + first + " is missing."
              : "Entries #" + first + " to #" + (entry.seq() - 1) + " are missing.");
    } else if (items != null) {
      MessageDigest digest = Bytes.sha256();
      digest.update(HexFormat.of().parseHex(last.hash()));
      entry.fields().forEach(value -> field(digest, value.getBytes(UTF_8)));
      if (!Bytes.own(digest.digest(entry.items().toArray())).equals(entry.hash())) {
        fault("Entry #" + entry.seq() + " was altered.");
      }
    }
    if (items != null && !items.equals(entry.items())) {
      fault("The letters of entry #" + entry.seq() + " were altered, added to or removed.");
    }
    last = new Head(entry.seq(), entry.hash().hex());
  }

  void fault(String fault) {
    if (faults.size() < MAX_FAULTS && !faults.contains(fault)) {
      faults.add(fault);
    }
  }

  Verification result() {
    return new Verification(last, List.copyOf(faults));
  }

  static List<Link> links(Database database, long after, long upTo, int limit) {
    return database.query(
        "select seq, (extract(epoch from at) * 1000000)::bigint, db_user, action, run, body, items, hash from nixie.entry where seq > ? and seq <= ? order by seq limit ?",
        row ->
            new Link(
                row.getLong(1),
                List.of(
                    row.getString(1),
                    row.getString(2),
                    row.getString(3),
                    row.getString(4),
                    row.getString(5),
                    row.getString(6)),
                Bytes.own(row.getBytes(7)),
                Bytes.own(row.getBytes(8))),
        after,
        upTo,
        limit);
  }

  /// Streams the items of some entries, with `seq` and then the [Items#COLUMNS].
  static void items(Database database, long after, long upTo, Database.RowSink sink) {
    database.forEach(
        "select seq, "
            + String.join(", ", Items.COLUMNS)
            + " from nixie.item where seq > ? and seq <= ? order by seq, n",
        sink,
        after,
        upTo);
  }

  private static void field(MessageDigest digest, byte[] value) {
    digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(value.length).array());
    digest.update(value);
  }
}
