package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Appends to the log, and says whether that is possible.
public final class AuditLog {
  private static final int FORMAT = 1;

  private static final String NOWHERE =
      "The profile has no PostgreSQL connection for the audit log, so Nixie is read-only. Add one, and name it in `audit`.";

  private final @Nullable Database database;
  private final Path stateFolder;
  private final Mask mask;
  private volatile @Nullable HeadMemory memory;

  private record Grants(String user, boolean exists, boolean read, boolean write) {}

  private record Ends(int format, Head head, long lastEntry, String hashOfRemembered) {}

  /// @param stateFolder where this workstation remembers the heads that it has seen
  /// @param database null where the profile has none
  /// @param mask for the notes that are read from it
  public AuditLog(@Nullable Database database, Path stateFolder, Mask mask) {
    this.mask = mask;
    this.database = database;
    this.stateFolder = stateFolder;
  }

  public AuditReader reader() {
    return new AuditReader(database(), mask);
  }

  public Mask mask() {
    return mask;
  }

  /// The same log, read with nothing hidden. A caller that shows it records that first.
  public AuditLog unmasked() {
    return new AuditLog(database, stateFolder, Mask.NONE);
  }

  public Retention retention() {
    return new Retention(this, database());
  }

  public FourEyes fourEyes() {
    return new FourEyes(this, database());
  }

  /// Writes the chain as [ChainFile] has it.
  public void export(Consumer<String> lines) {
    Access access = access();
    access.requireRead();
    ChainFile.write(database(), access.head(), mask, lines);
  }

  public RunBook runs() {
    return new RunBook(this, database());
  }

  public AuditSchema schema() {
    return new AuditSchema(database());
  }

  /// Checks the entries after `from`, and that the log has not shrunk.
  public Verification verify(Head from) {
    Access access = access();
    access.requireRead();
    Verification chain = new Verifier(database(), from).verify();
    return access.level() == Access.Level.SHRUNK ? chain.and(access.why()) : chain;
  }

  public Access access() {
    if (database == null) {
      return new Access(Access.Level.NOWHERE, "", Head.START, NOWHERE);
    }
    Grants grants = grants();
    String user = grants.user();
    if (!grants.exists()) {
      return new Access(
          Access.Level.ABSENT,
          user,
          Head.START,
          "%s has no audit log, so Nixie is read-only. Set one up with `nixie audit init`."
              .formatted(database().name()));
    } else if (!grants.read()) {
      return new Access(Access.Level.UNREADABLE, user, Head.START, lacks(user, "read"));
    }
    // Recalled first: another process here may remember a head that this query has not seen.
    Head remembered = memory().recall();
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
    memory().advance(ends.head());
    return grants.write()
        ? new Access(Access.Level.OPERATOR, user, ends.head(), "")
        : new Access(Access.Level.VIEWER, user, ends.head(), lacks(user, "write"));
  }

  /// Records that a person has seen that the log lost entries, which allows actions again.
  public void acknowledge(String note) {
    Access access = access();
    access.requireRead();
    if (access.level() != Access.Level.SHRUNK) {
      throw new Problem("The audit log has not shrunk, so there is nothing to acknowledge.");
    }
    Head lost = memory().recall();
    String said = "%s (last seen here: #%d %s)".formatted(note, lost.seq(), lost.hash());

    if (!memory().replace(append(Line.ACKNOWLEDGE, Body.here("", "").noting(said)))) {
      throw new Problem("Cannot write to " + stateFolder + ". Check its permissions.");
    }
  }

  /// Runs work that ends with an [#append], so that both commit or neither does.
  public <T> T atomically(Supplier<T> work) {
    return database().transaction(work);
  }

  /// Appends and commits in one round trip, so that a workstation that freezes never holds the
  /// chain's head. It must therefore be the last step of a transaction.
  ///
  /// @param copies the payloads whose digests the items name
  /// @throws TurnTaken if another writer got to one of the letters first; nothing is committed
  /// @throws Lease.Lost if the lease has ended; nothing is committed
  public Head append(String action, Body body, Lease lease, List<Item> items, List<Bytes> copies) {
    Object[] arguments = {
      action,
      body.toJson(),
      lease.run(),
      lease.epoch(),
      sourceId(body.identity()),
      column(items, Item::letter),
      items.stream().mapToInt(Item::turn).toArray(),
      column(items, item -> Words.name(item.state())),
      column(items, Item::mark),
      column(items, item -> item.detail().toJson()),
      column(items, Item::before),
      column(items, Item::after),
      copies.stream().map(Bytes::toArray).toArray(byte[][]::new)
    };
    String sql = "select seq, encode(hash, 'hex') from nixie.append(?,?,?,?,?,?,?,?,?,?,?,?,?)";
    return write(sql, AuditLog::head, arguments);
  }

  /// An entry about no letter and no run.
  public Head append(String action, Body body) {
    return append(action, body, Lease.NONE, List.of(), List.of());
  }

  /// Runs and commits a statement whose first two columns are the new head.
  <T> T write(String sql, Database.RowReader<T> reader, @Nullable Object... arguments) {
    HeadMemory known = memory();
    try {
      Map.Entry<Head, T> made =
          atomically(
                  () ->
                      database()
                          .query(
                              sql + "; commit",
                              row -> Map.entry(head(row), reader.read(row)),
                              arguments))
              .getFirst();
      known.advance(made.getKey());
      return made.getValue();
    } catch (SqlProblem e) {
      if (e.state().equals("23505") && e.serverSaid().contains("item_letter_source_turn_key")) {
        throw new TurnTaken(e);
      } else if (e.state().equals("NX001")) {
        throw new Lease.Lost();
      } else if (e.state().equals("NX002")) {
        throw new Problem("The audit log refused: " + e.serverSaid() + ".", e);
      } else if (e.connectionLost()) {
        throw new CommitUnheard(e);
      }
      throw new Problem("The audit log could not be written. " + e.getMessage(), e);
    }
  }

  private static Head head(ResultSet row) throws SQLException {
    return new Head(row.getLong(1), row.getString(2));
  }

  private Database database() {
    if (database == null) {
      throw new Problem(NOWHERE);
    }
    return database;
  }

  static UUID sourceId(String identity) {
    return UUID.nameUUIDFromBytes(identity.getBytes(UTF_8));
  }

  private static String[] column(List<Item> items, Function<Item, String> field) {
    return items.stream().map(field).toArray(String[]::new);
  }

  private String lacks(String user, String verb) {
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
    return database()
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
    return database()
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

  /// The address is part of the key because a clone of production has production's fingerprint.
  private HeadMemory memory() {
    HeadMemory known = memory;
    if (known == null) {
      known = new HeadMemory(stateFolder, database().address() + " " + database().fingerprint());
      memory = known;
    }
    return known;
  }

  /// Another writer recorded something for one of the letters first.
  public static final class TurnTaken extends Problem {
    private static final long serialVersionUID = 1L;

    TurnTaken(Throwable cause) {
      super("Someone else acted on one of these letters first.", cause);
    }
  }

  /// The connection broke with the commit under way. Only the log can say whether it landed.
  public static final class CommitUnheard extends Problem {
    private static final long serialVersionUID = 1L;

    CommitUnheard(Throwable cause) {
      super("The connection was lost during the commit.", cause);
    }
  }
}
