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

/// Appends to the log, and hands out the ways to read it.
public final class AuditLog {

  private static final String NOWHERE =
      "The profile has no PostgreSQL connection for the audit log, so Nixie is read-only. Add one, and name it in `audit`.";

  private final @Nullable Database database;
  private final Path stateFolder;
  private final Mask mask;
  private volatile @Nullable HeadMemory memory;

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
    return new AccessCheck(database, this::memory).access();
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
      Detail.toJson(items),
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
          atomically(() ->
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
