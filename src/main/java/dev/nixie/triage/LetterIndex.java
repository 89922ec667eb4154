package dev.nixie.triage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.nixie.audit.Item;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Letter;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Every letter that is dead or has a history. Sources and the log write to it; views read the
/// [Board]s that it hands out.
public final class LetterIndex {
  /// Rows that a newer version has replaced are dropped once they outnumber this and the rest.
  private static final int TOLERATED_WASTE = 20_000;

  private final Map<Standing, Standing> interned = new HashMap<>();
  private final Map<String, Outlook> outlooks = new HashMap<>();
  private Columns columns = new Columns();
  private Orders orders = new Orders();
  private PayloadSearch search = new PayloadSearch();

  private FieldValues fields = new FieldValues();
  private Standings standings = new Standings();

  /// The rows that the scan of their source, under way or last, has not come to.
  private BitSet unseen = new BitSet();

  private @Nullable Standing last;
  private int replaced;
  private @Nullable Board board;

  /// The index as it is now. It never changes afterwards.
  public synchronized Board board() {
    if (board == null) {
      board =
          new Board(
              columns,
              List.copyOf(columns.shapes()),
              standings.snapshot(),
              orders,
              search,
              fields,
              Map.copyOf(outlooks));
    }
    return board;
  }

  synchronized void beginScan(Origin origin) {
    if (replaced > Math.max(TOLERATED_WASTE, columns.size() - replaced)) {
      compact();
    }
    for (int row = 0; row < columns.size(); row++) {
      if (isCurrent(row, origin)) {
        unseen.set(row);
      }
    }
  }

  /// A scan found this letter dead. That may be stale news beside the log's, so where the log says
  /// otherwise nothing changes: the letter stays among the [#doubtful] ones.
  ///
  /// @return whether it is an original that was left behind
  synchronized boolean scanned(Origin origin, Letter letter, Standing fresh) {
    int row = find(origin, letter.id());
    if (row >= 0 && fresh.copied() && !fresh.isRemoved() && unseen.get(row)) {
      // The log came first. Rows of one moment sort by their place here, which must be the topic's
      // order.
      replace(origin, letter(row), row, standing(row));
      row = columns.size() - 1;
    }
    if (row >= 0 && standing(row).stored() != Stored.OPEN) {
      unseen.clear(row);
      return fresh.isRemoved()
          && standing(row).stored().isHandled()
          && columns.text(row, Page.Text.VERSION).equals(letter.version());
    }
    put(origin, letter, row, row < 0 ? fresh : standing(row).with(Proof.Fate.DEAD));
    return false;
  }

  synchronized void search(Origin origin, Letter letter, String text) {
    search.test(find(origin, letter.id()), origin, letter, text);
  }

  /// After a complete scan: the letters whose fate the source must be asked about by id.
  synchronized Set<String> doubtful(Origin origin) {
    return ids(
        origin,
        row -> {
          Standing standing = standing(row);
          boolean dead = standing.fate() == Proof.Fate.DEAD;
          if (standing.isRemoved() && standing.stored() != Stored.OPEN) {
            return false;
          }
          return standing.stored().isClosed()
              || (standing.stored() == Stored.OPEN
                  ? dead && unseen.get(row)
                  : dead == unseen.get(row));
        });
  }

  /// Applies what has happened to the source's letters apart from Nixie.
  synchronized void foresee(Origin origin, Outlook outlook) {
    Outlook before = outlook(origin);
    outlooks.put(origin.name(), outlook);
    if (!Objects.equals(before.retention(), outlook.retention())) {
      board = null;
    }
    for (int row = 0; row < columns.size() && !before.stamp().equals(outlook.stamp()); row++) {
      if (isCurrent(row, origin) && standing(row).stored() == Stored.OPEN) {
        set(row, standing(row).with(outlook.fate().apply(columns.text(row, Page.Text.ID))));
      }
    }
  }

  /// As of the source's last complete scan.
  public synchronized Outlook outlook(Origin origin) {
    return outlooks.getOrDefault(origin.name(), Outlook.CALM);
  }

  /// The letters that the log has as sent or closed.
  public synchronized Set<String> handled(Origin origin) {
    return ids(origin, row -> standing(row).stored().isHandled());
  }

  /// The source is no more. Another may take its name.
  public synchronized void drop(Origin origin) {
    for (int row = 0; row < columns.size(); row++) {
      if (isCurrent(row, origin)) {
        standings.set(row, null);
        replaced++;
      }
    }
    outlooks.remove(origin.name());
    board = null;
  }

  /// Takes the first of `returns` that is nobody's yet for this letter's second death.
  synchronized @Nullable String link(Origin origin, String id, List<String> returns) {
    int earlier = find(origin, id);
    for (String next : earlier < 0 ? List.<String>of() : returns) {
      int row = find(origin, next);
      if (row >= 0 && standing(row).deaths() == 0) {
        set(row, standing(row).afterDeaths(standing(earlier).deaths() + 1));
        set(earlier, standing(earlier).with(Proof.Fate.RETURNED));
        return next;
      }
    }
    return null;
  }

  /// Of those that it has.
  public synchronized Map<String, State> states(Origin origin, Set<String> ids) {
    var states = new HashMap<String, State>();
    for (String id : ids) {
      int row = find(origin, id);
      if (row >= 0) {
        states.put(id, standing(row).state());
      }
    }
    return states;
  }

  synchronized @Nullable Row row(Origin origin, String id) {
    int row = find(origin, id);
    return row < 0 ? null : Board.row(columns, row, shape(row), standing(row));
  }

  /// The log has this item. Until the source is asked, the letter is taken to be where that left
  /// it. Returns whether the item is news.
  synchronized boolean logged(Origin origin, Item item, Set<Source.Trait> traits) {
    int row = find(origin, item.letter());
    if (row >= 0 && standing(row).turn() >= item.turn()) {
      return false;
    }
    Proof.Fate fate =
        switch (item.state()) {
          case SENT -> Proof.Fate.WAITING;
          case CONFIRMED -> Proof.Fate.APPLIED;
          case SKIPPED, SETTLED -> Proof.Fate.CLOSED;
          case RETURNED -> Proof.Fate.RETURNED;
          case INTENT -> Proof.Fate.UNKNOWN;
          case OPEN -> row < 0 ? Proof.Fate.UNKNOWN : standing(row).fate();
        };
    var letter = new Letter(item.letter(), item.detail().version(), item.detail().facts(), null);
    Standing standing = Standing.of(item, fate, traits);
    if (row >= 0 && (item.state() == Stored.OPEN || letter(row).facts().equals(letter.facts()))) {
      set(row, standing);
    } else {
      replace(origin, letter, row, standing);
    }
    return true;
  }

  /// The source was asked about this id.
  ///
  /// @param letter as it is now, where it is dead
  synchronized void traced(Origin origin, String id, @Nullable Letter letter, Standing fresh) {
    int row = find(origin, id);
    Standing standing = row < 0 ? fresh : standing(row).with(fresh.fate());
    if (letter != null) {
      put(origin, letter, row, standing);
    } else if (row >= 0) {
      set(row, standing);
    }
  }

  /// A reason has another class now. Classes are stored with the rows, so those are built again.
  synchronized void reclassify() {
    compact();
  }

  /// The log is not the one that these letters' standings came from.
  synchronized void forgetLog(Origin origin) {
    for (int row = 0; row < columns.size(); row++) {
      if (isCurrent(row, origin)) {
        set(row, standing(row).unlogged());
      }
    }
  }

  private void put(Origin origin, Letter letter, int row, Standing standing) {
    if (row >= 0 && columns.text(row, Page.Text.VERSION).equals(letter.version())) {
      set(row, standing);
      unseen.clear(row);
    } else {
      replace(origin, letter, row, standing);
    }
  }

  private void replace(Origin origin, Letter letter, int old, Standing standing) {
    int row = columns.add(origin, letter);
    store(row, standing);
    if (old >= 0) {
      standings.set(old, null);
      replaced++;
    }
  }

  private void set(int row, Standing standing) {
    if (!standing.equals(standings.get(row))) {
      store(row, standing);
    }
  }

  private void store(int row, Standing standing) {
    last = standing.equals(last) ? last : interned.computeIfAbsent(standing, same -> same);
    standings.set(row, last);
    board = null;
  }

  private void compact() {
    var kept = new Columns();
    var keptStandings = new Standings();
    var keptUnseen = new BitSet();
    for (int row = 0; row < columns.size(); row++) {
      if (standings.get(row) != null) {
        int to = kept.add(shape(row).origin(), letter(row));
        keptStandings.set(to, standing(row));
        keptUnseen.set(to, unseen.get(row));
      }
    }
    columns = kept;
    standings = keptStandings;
    unseen = keptUnseen;
    orders = new Orders();
    search = new PayloadSearch();
    fields = new FieldValues();
    replaced = 0;
    board = null;
  }

  private Set<String> ids(Origin origin, IntPredicate wanted) {
    return IntStream.range(0, columns.size())
        .filter(row -> standings.get(row) != null && wanted.test(row) && isCurrent(row, origin))
        .mapToObj(row -> columns.text(row, Page.Text.ID))
        .collect(toCollection(HashSet::new));
  }

  private int find(Origin origin, String id) {
    return columns.find(id, row -> isCurrent(row, origin));
  }

  private boolean isCurrent(int row, Origin origin) {
    return standings.get(row) != null && shape(row).origin().name().equals(origin.name());
  }

  private Standing standing(int row) {
    return requireNonNull(standings.get(row));
  }

  private Shape shape(int row) {
    return columns.shapes().get(columns.shape(row));
  }

  private Letter letter(int row) {
    return columns.letter(row, shape(row));
  }
}
