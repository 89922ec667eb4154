package dev.nixie.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/// Reads the log a page at a time, by key, so that its length does not matter.
public final class AuditReader {
  private static final int PAGE = 5_000;
  static final String LINE =
      "select e.seq, coalesce(i.n, 0) as n, e.at, e.db_user, e.action, e.run, e.body, "
          + Item.COLUMNS;

  private final Database database;
  private final Mask mask;

  AuditReader(Database database, Mask mask) {
    this.mask = mask;
    this.database = database;
  }

  /// The whole history of each of these letters, oldest first. One without any is left out.
  public Map<String, List<Line>> histories(String identity, Collection<String> ids) {
    String sql =
        LINE
            + """
             from nixie.item i join nixie.entry e on e.seq = i.seq
            where i.source = ? and i.letter = any(?) order by i.turn
            """;
    Database.RowReader<Line> reader = lineReader();
    return ids.stream()
        .filter(id -> id.indexOf(0) < 0)
        .gather(Gatherers.windowFixed(PAGE))
        .map(page -> page.toArray(String[]::new))
        .flatMap(page -> database.query(sql, reader, AuditLog.sourceId(identity), page).stream())
        .collect(groupingBy(line -> requireNonNull(line.item()).letter()));
  }

  /// The letters that were sent with one of these marks.
  public List<String> marked(String identity, Collection<String> marks) {
    return database.query(
        "select distinct letter from nixie.item where state = 'intent' and source = ? and mark = any(?)",
        row -> row.getString(1),
        AuditLog.sourceId(identity),
        marks.toArray(String[]::new));
  }

  /// The source's items in the entries after `after`, up to and with `upTo`, in order. An intent
  /// whose outcome is among them is left out.
  public void items(String identity, long after, long upTo, Consumer<Item> sink) {
    record Placed(long seq, int n, Item item) {}
    // Until a large run has been analysed, the planner would sort all the rest for each page.
    String sql =
        """
        select set_config('enable_sort', 'off', true);
        select i.seq, i.n, %s from nixie.item i
        where (i.seq, i.n) > (?, ?) and i.seq <= ? and i.source = ?
          and (i.state <> 'intent' or not exists (
            select from nixie.item next where (next.letter, next.source, next.turn) = (i.letter, i.source, i.turn + 1)
              and next.seq <= ? offset 0))
        order by i.seq, i.n limit %d
        """
            .formatted(Item.COLUMNS, PAGE);
    long seq = after;
    int n = Integer.MAX_VALUE;
    boolean more = after < upTo;
    while (more) {
      List<Placed> page =
          database.query(
              sql,
              row -> new Placed(row.getLong(1), row.getInt(2), Item.read(row)),
              seq,
              n,
              upTo,
              AuditLog.sourceId(identity),
              upTo);
      page.forEach(placed -> sink.accept(placed.item()));
      more = page.size() == PAGE;
      if (more) {
        seq = page.getLast().seq();
        n = page.getLast().n();
      }
    }
  }

  /// Every matching line, oldest first.
  public void forEach(AuditFilter filter, Consumer<Line> sink) {
    List<Line> page = List.of();
    do {
      page = page(filter, page.isEmpty() ? null : page.getLast(), false, PAGE);
      page.forEach(sink);
    } while (page.size() == PAGE);
  }

  /// The matching lines that follow `from` in the given direction.
  public List<Line> page(AuditFilter filter, @Nullable Line from, boolean newestFirst, int limit) {
    var where = new Conditions();
    if (from != null) {
      String beyond = newestFirst ? "<" : ">";
      where.add("e.seq " + beyond + "= ?", from.seq());
      where.add("(e.seq, coalesce(i.n, 0)) " + beyond + " (?, ?)", from.seq(), from.n());
    }
    where.addAll(filter);
    String order = newestFirst ? "desc" : "asc";
    // `offset 0` keeps the join per entry, so that a page costs the same anywhere in the log.
    String sql =
        """
        %s from nixie.entry e
          left join lateral (select * from nixie.item i where i.seq = e.seq %s) i on true
        where %s order by e.seq %s, i.n %s limit %d
        """
            .formatted(
                LINE, filter.ids().isEmpty() ? "offset 0" : "", where.sql, order, order, limit);
    return database.query(sql, lineReader(), where.values.toArray());
  }

  /// The lines with one of these actions, after an entry and oldest first.
  public List<Line> since(long after, String... actions) {
    return database.query(
        LINE
            + " from nixie.entry e left join nixie.item i on i.seq = e.seq where e.action = any(?) and e.seq > ? order by e.seq, i.n",
        lineReader(),
        actions,
        after);
  }

  /// One run's letters with this action, oldest first.
  public List<Line> ofRun(long run, String action) {
    return database.query(
        LINE
            + " from nixie.entry e join nixie.item i on i.seq = e.seq where e.run = ? and e.action = ? order by e.seq, i.n",
        lineReader(),
        run,
        action);
  }

  /// By the database's clock.
  public boolean hasLately(String action, Duration time) {
    return !database
        .query(
            "select from (select at from nixie.entry where action = ? order by seq desc limit 1) last where at > now() - ? * interval '1 s'",
            _ -> true,
            action,
            time.toSeconds())
        .isEmpty();
  }

  /// The OS users who have lately written as this login.
  public List<String> people(String login) {
    return database
        .query(
            "select body from (select db_user, body from nixie.entry order by seq desc limit 5000) lately where db_user = ?",
            row -> Body.parse(row.getString(1)).osUser(),
            login)
        .stream()
        .distinct()
        .sorted()
        .toList();
  }

  /// Whether this login owns the log, and so could rewrite it.
  public boolean isOwner() {
    return database
        .query(
            "select pg_has_role(relowner, 'member') from pg_class where oid = 'nixie.entry'::regclass",
            row -> row.getBoolean(1))
        .getFirst();
  }

  /// The frozen plan that this entry names. Null where it has been purged.
  public @Nullable Bytes plan(Line line) {
    var found = new ArrayList<Copies.Found>();
    Copies.read(
        database, List.of(new Copies.Name(line.seq(), line.body().about(Body.COPY))), found::add);
    if (found.getFirst().altered()) {
      throw new Problem(
          "The plan of run " + line.run() + " was altered. Run `nixie audit verify`.");
    }
    return found.getFirst().intact();
  }

  /// By digest, the copies that these lines name. One that was purged or altered is left out.
  ///
  /// @param named gives an item's `before`, its `after`, or both
  public Map<String, Bytes> copies(Collection<Line> lines, Function<Item, List<String>> named) {
    List<Copies.Name> wanted =
        lines.stream()
            .flatMap(line ->
                named.apply(requireNonNull(line.item())).stream()
                    .map(digest -> new Copies.Name(line.seq(), digest)))
            .toList();
    var found = new HashMap<String, Bytes>();
    Copies.read(
        database,
        wanted,
        copy -> {
          if (copy.intact() != null) {
            found.put(copy.name().digest(), copy.intact());
          }
        });
    return found;
  }

  /// Parses each entry's body once, however many items it has.
  Database.RowReader<Line> lineReader() {
    var bodies = new HashMap<String, Body>();
    return row ->
        new Line(
            row.getLong("seq"),
            row.getInt("n"),
            row.getObject("at", OffsetDateTime.class).toInstant(),
            row.getString("db_user"),
            row.getString("action"),
            row.getLong("run"),
            bodies.computeIfAbsent(row.getString("body"), text -> Body.parse(text).masked(mask)),
            row.getInt("n") == 0 ? null : Item.read(row));
  }

  /// A where clause and its bound values.
  private static final class Conditions {
    final StringJoiner sql = new StringJoiner(" and ").setEmptyValue("true");
    final List<Object> values = new ArrayList<>();

    void add(String condition, Object... bound) {
      sql.add(condition);
      values.addAll(List.of(bound));
    }

    void addAll(AuditFilter filter) {
      if (!filter.identities().isEmpty()) {
        // An entry about no letter names its source in its body alone.
        add(
            "(i.source = any(?::uuid[]) or (i.n is null and substring(e.body from '\"identity\":(\"(?:[^\"\\\\]|\\\\.)*\")') = any(?)))",
            filter.identities().stream()
                .map(one -> AuditLog.sourceId(one).toString())
                .toArray(String[]::new),
            filter.identities().stream()
                .map(one -> LogJson.object().textNode(one).toString())
                .toArray(String[]::new));
      }
      if (!filter.ids().isEmpty()) {
        add("i.letter = any(?)", (Object) filter.ids().toArray(String[]::new));
      }
      if (!filter.user().isEmpty()) {
        add("e.db_user = ?", filter.user());
      }
      if (!filter.action().isEmpty()) {
        add("e.action = ?", filter.action());
      } else {
        // These would only crowd the lines about letters.
        add("e.action not in (?, ?, ?)", Line.PLAN, Line.EXTEND, Line.CENSUS);
      }
      if (!filter.text().isEmpty()) {
        // As JSON spells it, since that is how notes and details are stored.
        String quoted = LogJson.object().textNode(filter.text()).toString();
        add(
            "strpos(lower(concat_ws(' ', e.db_user, e.body, i.letter, i.detail)), lower(?)) > 0",
            quoted.substring(1, quoted.length() - 1));
      }
      if (filter.since() != null) {
        add("e.at >= ?", filter.since().atOffset(ZoneOffset.UTC));
      }
      if (filter.until() != null) {
        add("e.at < ?", filter.until().atOffset(ZoneOffset.UTC));
      }
    }
  }
}
