package dev.nixie.audit;

import dev.nixie.db.Database;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Works out what a login may do with the log, and whether the log is still the one that this
/// workstation saw.
///
/// @param memory asked for only once the log is known to exist
record AccessCheck(Database database, Supplier<HeadMemory> memory) {
  private static final int FORMAT = 1;

  private record Grants(String user, boolean exists, boolean read, boolean write) {}

  private record Ends(int format, Head head, long lastEntry, String hashOfRemembered) {}

  Access access() {
    Grants grants = grants();
    String user = grants.user();
    if (!grants.exists()) {
      return new Access(
          Access.Level.ABSENT,
          user,
          Head.START,
          "%s has no audit log, so Nixie is read-only. Set one up with `nixie audit init`."
              .formatted(database.name()));
    } else if (!grants.read()) {
      return new Access(Access.Level.UNREADABLE, user, Head.START, lacks(user, "read"));
    }
    // Recalled first: another process here may remember a head that this query has not seen.
    Head remembered = memory.get().recall();
    Ends ends = ends(remembered.seq());
    if (ends.format() > FORMAT) {
      return new Access(
          Access.Level.UNREADABLE,
          user,
          Head.START,
          "The audit log was set up by a newer Nixie. Upgrade this one.");
    }
    String loss = loss(ends, remembered);
    if (loss != null) {
      return new Access(
          Access.Level.SHRUNK,
          user,
          ends.head(),
          loss + " Find out why; `nixie audit acknowledge --note TEXT` then allows actions again.");
    }
    memory.get().advance(ends.head());
    return grants.write()
        ? new Access(Access.Level.OPERATOR, user, ends.head(), "")
        : new Access(Access.Level.VIEWER, user, ends.head(), lacks(user, "write"));
  }

  private static String lacks(String user, String verb) {
    return "%s may not %s the audit log, so Nixie is read-only. Ask your DBA to grant %s to %s."
        .formatted(user, verb, AuditSchema.OPERATOR, user);
  }

  private static @Nullable String loss(Ends ends, Head remembered) {
    long reached = Math.max(ends.head().seq(), remembered.seq());
    if (ends.lastEntry() < reached) {
      return "The audit log's tail is cut off: it ends at #%d, but had reached #%d."
          .formatted(ends.lastEntry(), reached);
    } else if (!ends.hashOfRemembered().equals(remembered.hash())) {
      return "The audit log was rebuilt: #%d is not the entry that this workstation saw."
          .formatted(remembered.seq());
    }
    return null;
  }

  /// From the catalogue, so that asking never puts an error in the server's log.
  private Grants grants() {
    return database
        .query(
            """
            select session_user, c.oid is not null,
              has_schema_privilege(n.oid, 'usage') and has_table_privilege(c.oid, 'select'),
              (select bool_or(has_function_privilege(p.oid, 'execute')) from pg_proc p
               where p.pronamespace = n.oid and p.proname = 'append')
            from (select) one left join pg_namespace n on n.nspname = 'nixie'
              left join pg_class c on c.relnamespace = n.oid and c.relname = 'head'
            """,
            row ->
                new Grants(
                    row.getString(1), row.getBoolean(2), row.getBoolean(3), row.getBoolean(4)))
        .getFirst();
  }

  private Ends ends(long remembered) {
    return database
        .query(
            """
            select h.format, h.seq, coalesce(encode(h.hash, 'hex'), ''),
              (select max(seq) from nixie.entry),
              coalesce((select encode(hash, 'hex') from nixie.entry where seq = ?), '')
            from (select) one left join nixie.head h on true
            """,
            row ->
                new Ends(
                    row.getInt(1),
                    new Head(row.getLong(2), row.getString(3)),
                    row.getLong(4),
                    row.getString(5)),
            remembered)
        .getFirst();
  }
}
