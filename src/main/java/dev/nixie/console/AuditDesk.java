package dev.nixie.console;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.AuditSchema;
import dev.nixie.audit.FourEyes;
import dev.nixie.audit.Head;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Retention;
import dev.nixie.audit.Verification;
import dev.nixie.letter.Bytes;
import dev.nixie.payload.Diff;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The use cases of the audit log.
public final class AuditDesk {
  private static final int DIFFS_AT_ONCE = 200;

  private final AuditLog log;
  private final Function<String, List<Origin>> origins;

  /// @param origins those that a name covers; all for an empty one
  AuditDesk(AuditLog log, Function<String, List<Origin>> origins) {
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
      for (Origin origin : origins.apply("")) {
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

  /// How the log knows the profile's sources of this name. Empty stays empty.
  public List<String> identities(String source) {
    return source.isEmpty()
        ? List.of()
        : origins.apply(source).stream().map(origin -> origin.source().identity()).toList();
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

  public Retention retention() {
    log.access().requireWrite();
    if (!log.reader().isOwner()) {
      throw new Problem("Only the owner of the audit log may purge it, so nothing was changed.");
    }
    return log.retention();
  }

  public FourEyes fourEyes() {
    log.access().requireRead();
    return log.fourEyes();
  }

  /// The letters that autopilots have escalated since an entry.
  public List<Line> escalations(long after) {
    return log.reader().since(after, Line.ESCALATED);
  }

  /// The payload before and after a fix. Empty for any other line.
  public Diff diff(Line line) {
    return diff(line, payloads(List.of(line)));
  }

  /// Like [#forEach], with each line's [#diff].
  public void forEachWithDiff(AuditFilter filter, BiConsumer<Line, Diff> sink) {
    var lines = new ArrayList<Line>();
    Runnable flush =
        () -> {
          Map<String, Bytes> payloads = payloads(lines);
          lines.forEach(line -> sink.accept(line, diff(line, payloads)));
          lines.clear();
        };
    forEach(
        filter,
        line -> {
          lines.add(line);
          if (lines.size() == DIFFS_AT_ONCE) {
            flush.run();
          }
        });
    flush.run();
  }

  private Map<String, Bytes> payloads(List<Line> lines) {
    return log.reader()
        .copies(
            lines.stream().filter(AuditDesk::isFix).toList(),
            item -> List.of(item.before(), item.after()));
  }

  private static boolean isFix(Line line) {
    return line.item() != null && !line.item().after().isEmpty();
  }

  private Diff diff(Line line, Map<String, Bytes> payloads) {
    if (!isFix(line)) {
      return Diff.NONE;
    }
    Item item = requireNonNull(line.item());
    Bytes before = payloads.get(item.before());
    Bytes after = payloads.get(item.after());
    if (after == null || (before == null && !item.before().isEmpty())) {
      String why = "Its payloads have been purged, unless `nixie audit verify` finds them altered.";
      return new Diff(List.of(new Diff.Line(Diff.Change.KEPT, why)));
    }
    return rulesOf(line)
        .map(rules -> rules.diff(before, after, 20))
        .orElseGet(() -> Diff.between(before, after, 20, log.mask()));
  }

  /// Empty where the line's source is not in this profile, or is down.
  private Optional<PayloadRules> rulesOf(Line line) {
    try {
      return origins.apply("").stream()
          .filter(origin -> origin.source().identity().equals(line.body().identity()))
          .map(Origin::rules)
          .findFirst();
    } catch (Problem e) {
      return Optional.empty();
    }
  }
}
