package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

/// Rows found by id. Reading locks nothing; [#apply] locks what it writes.
final class TableHold implements Hold {
  /// Ids to read together, with the largest payload that each may bring. The rows that turn out
  /// larger are read again in smaller pages, so that no page can exhaust memory.
  private record Page(List<String> ids, int maxBytes) {}

  private static final int PAGE = 1_000;

  /// Each further reading takes payloads this many times as large, and so many times fewer.
  private static final int STEP = 8;

  private final Table table;
  private final RowFormat format;
  private final boolean besideLog;
  private final Deque<Page> pages = new ArrayDeque<>();

  TableHold(Table table, RowFormat format, boolean besideLog, Collection<String> ids) {
    this.besideLog = besideLog;
    this.table = table;
    this.format = format;
    enqueue(ids, RowFormat.SHARED_PAYLOAD_BYTES);
  }

  @Override
  public List<Letter> next() {
    var found = new ArrayList<Letter>();
    while (found.isEmpty() && !pages.isEmpty()) {
      Page page = pages.removeFirst();
      var large = new ArrayList<String>();
      for (Letter row : read(page.ids(), page.maxBytes(), deadOrClosed())) {
        if (row.contents() == null) {
          large.add(row.id());
        } else {
          found.add(row);
        }
      }
      enqueue(large, (long) page.maxBytes() * STEP);
    }
    return found;
  }

  private void enqueue(Collection<String> ids, long maxBytes) {
    long rows = (long) PAGE * RowFormat.SHARED_PAYLOAD_BYTES / maxBytes;
    int most = rows < STEP ? Letter.MAX_PAYLOAD : (int) maxBytes;
    ids.stream()
        .gather(Gatherers.windowFixed(rows < STEP ? 1 : (int) rows))
        .forEach(some -> pages.add(new Page(some, most)));
  }

  @Override
  public List<Result> apply(Action action, List<Change> changes) {
    Map<String, Result> refused = TableWriter.write(table, action, changes);
    // A fix is logged as the table now holds it: `jsonb` respells what it is given.
    var stored = new HashMap<String, Letter>();
    if (action == Action.FIX) {
      List<String> ids = changes.stream().map(change -> change.letter().id()).toList();
      read(ids, Letter.MAX_PAYLOAD, "true").forEach(letter -> stored.put(letter.id(), letter));
    }
    // A log in another database commits first. This tells later whether the change did too.
    String ticket =
        besideLog
            ? ""
            : table.query("select pg_current_xact_id()", row -> row.getString(1)).getFirst();
    var results = new ArrayList<Result>();
    for (Change change : changes) {
      String id = change.letter().id();
      Letter after = stored.getOrDefault(id, change.letter());
      results.add(refused.getOrDefault(id, new Result.Done(after, id, receipt(action), ticket)));
    }
    return results;
  }

  private String receipt(Action action) {
    boolean fenced = requireNonNull(table.mapping().steps().get(action)).first() != null;
    if (!action.closes() || !table.mapping().enforcesClose()) {
      return "";
    }
    return fenced ? "It is fenced and no longer dead." : "It is no longer dead. There is no fence.";
  }

  private String deadOrClosed() {
    return table.mapping().dead() + " or " + table.mapping().closed();
  }

  private List<Letter> read(List<String> ids, int maxBytes, String condition) {
    List<Mapping.Rule> rules = table.mapping().rules();
    return table.query(
        "%s where %s and (%s)"
            .formatted(format.selectWhole(maxBytes, rules), table.hasId(), condition),
        row -> format.whole(new Cells(row), rules, maxBytes),
        (Object) table.ids(ids));
  }
}
