package dev.nixie.audit;

import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Reads the payloads and plans that entries name, and checks each against its digest.
final class Copies {
  private static final int PAGE = 2_000;

  /// A query stops at the copy that takes it past this.
  private static final int MAX_BYTES = 8 << 20;

  /// A copy, as an entry names it.
  record Name(long seq, String digest) {}

  /// What the log holds under a name.
  ///
  /// @param intact null where it is gone, or was altered
  record Found(Name name, @Nullable Bytes intact, boolean altered) {}

  private Copies() {}

  /// Tells of every name, in order.
  static void read(Database database, List<Name> names, Consumer<Found> sink) {
    for (int from = 0; from < names.size(); ) {
      List<Name> page = names.subList(from, Math.min(names.size(), from + PAGE));
      List<Optional<Bytes>> copies =
          database.query(
              """
              select bytes from (
                select w.n, c.bytes,
                  sum(octet_length(c.bytes)) over (order by w.n) - coalesce(octet_length(c.bytes), 0) as ahead
                from unnest(?::bigint[], ?::text[]) with ordinality w (seq, digest, n)
                  left join nixie.copy c using (seq, digest)) counted
              where coalesce(ahead, 0) < ? order by n
              """,
              row -> Optional.ofNullable(Bytes.orNull(row.getBytes(1))),
              page.stream().mapToLong(Name::seq).toArray(),
              page.stream().map(Name::digest).toArray(String[]::new),
              MAX_BYTES);
      for (Optional<Bytes> copy : copies) {
        Name name = names.get(from++);
        boolean altered = copy.isPresent() && !copy.get().digest().hex().equals(name.digest());
        sink.accept(new Found(name, altered ? null : copy.orElse(null), altered));
      }
    }
  }
}
