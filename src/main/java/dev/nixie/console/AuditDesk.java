package dev.nixie.console;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.AuditSchema;
import dev.nixie.audit.Head;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Verification;
import dev.nixie.payload.Diff;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The use cases of the audit log.
public final class AuditDesk {
  private final AuditLog log;
  private final List<Origin> origins;

  AuditDesk(AuditLog log, List<Origin> origins) {
    this.log = log;
    this.origins = origins;
  }

  public Access access() {
    return log.access();
  }

  /// Creates the log and its roles where they are missing, and says what it did. It grants nothing
  /// on a service's own tables: that is for their owner to decide.
  public String setUp() {
    boolean absent = log.access().level() == Access.Level.ABSENT;
    if (absent) {
      log.schema().createTables();
    }
    return (absent ? "The audit log is set up." : "The audit log was already set up.")
        + (log.schema().createRoles()
            ? " Others can use it through the roles %s and %s."
                .formatted(AuditSchema.VIEWER, AuditSchema.OPERATOR)
            : " This login may not set up the roles for other people; a DBA can, with the SQL from"
                + " `nixie audit init --print`.");
  }

  /// Everything that a DBA must run. It leaves the tables out where they are known to exist.
  public String setUpSql() {
    var sql = new StringBuilder("begin;\n\n");
    var grants = new StringBuilder();
    boolean absent = true;
    try {
      absent = log.access().level() == Access.Level.ABSENT;
      for (Origin origin : origins) {
        grants.append(origin.source().grants(AuditSchema.VIEWER, AuditSchema.OPERATOR));
      }
    } catch (Problem e) {
      grants
          .append("-- Not all are known: ")
          .append(Words.visible(Problem.describe(e)))
          .append('\n');
    }
    return sql.append(absent ? AuditSchema.tablesSql() + "\n" : "")
        .append(AuditSchema.rolesSql())
        .append("\n-- What those roles need on the sources.\n")
        .append(grants)
        .append("\ncommit;\n")
        .toString();
  }

  public Verification verify() {
    return log.verify(Head.START);
  }

  public void acknowledge(String note) {
    if (note.isBlank()) {
      throw new Problem("A note is needed: say what happened to the log.");
    }
    log.acknowledge(note.strip());
  }

  /// How the log knows the profile's source of this name. Empty stays empty.
  public String identity(String source) {
    return source.isEmpty()
        ? ""
        : origins.stream()
            .filter(origin -> origin.name().equals(source))
            .findFirst()
            .orElseThrow(() -> new Problem("The profile has no source named " + source + "."))
            .source()
            .identity();
  }

  /// Oldest first.
  public void forEach(AuditFilter filter, Consumer<Line> sink) {
    log.access().requireRead();
    log.reader().forEach(filter, sink);
  }

  /// Newest first, from just before `from`.
  public List<Line> page(AuditFilter filter, @Nullable Line from, int limit) {
    return log.reader().page(filter, from, true, limit);
  }

  /// The payload before and after a fix. Empty for any other line.
  public Diff diff(Line line) {
    Item item = line.item();
    if (item == null || item.after().isEmpty()) {
      return Diff.NONE;
    }
    AuditReader reader = log.reader();
    return Diff.between(
        reader.copy(line.seq(), item.before()), reader.copy(line.seq(), item.after()), 20);
  }
}
