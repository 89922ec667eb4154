package dev.nixie.triage;

import dev.nixie.audit.Item;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Letter;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Every letter that is dead or has a history. Sources and the log write to it; views read the
/// [Board]s that it hands out.
public final class LetterIndex {
  private final Map<String, Outlook> outlooks = new HashMap<>();
  private Rows rows = new Rows();

  /// The index as it is now. It never changes afterwards.
  public synchronized Board board() {
    var retentions = new HashMap<String, Duration>();
    outlooks.forEach(
        (source, outlook) -> retentions.compute(source, (_, _) -> outlook.retention()));
    return rows.board(retentions);
  }

  synchronized void beginScan(Origin origin) {
    if (rows.isWasteful()) {
      rows = rows.compacted();
    }
    rows.of(origin).forEach(row -> rows.setUnseen(row, true));
  }

  /// A scan found this letter dead. That may be stale news beside the log's, so where the log says
  /// otherwise nothing changes: the letter stays among the [#doubtful] ones.
  ///
  /// @return whether it is an original that was left behind
  synchronized boolean scanned(Origin origin, Letter letter, Standing fresh) {
    int row = rows.find(origin, letter.id());
    if (row >= 0 && fresh.copied() && !fresh.isRemoved() && rows.isUnseen(row)) {
      // The log came first. Rows of one moment sort by their place here, which must be the topic's
      // order.
      row = rows.replace(origin, rows.letter(row), row, rows.standing(row));
    }
    if (row >= 0 && rows.standing(row).stored() != Stored.OPEN) {
      rows.setUnseen(row, false);
      return fresh.isRemoved()
          && rows.standing(row).stored().isHandled()
          && rows.hasVersionOf(row, letter);
    }
    put(origin, letter, row, row < 0 ? fresh : rows.standing(row).with(Proof.Fate.DEAD));
    return false;
  }

  synchronized void search(Origin origin, Letter letter, String text) {
    rows.search(origin, letter, text);
  }

  /// After a complete scan: the letters whose fate the source must be asked about by id.
  synchronized Set<String> doubtful(Origin origin) {
    return rows.ids(
        origin,
        row -> {
          Standing standing = rows.standing(row);
          boolean dead = standing.fate() == Proof.Fate.DEAD;
          if (standing.isRemoved() && standing.stored() != Stored.OPEN) {
            return false;
          }
          return standing.stored().isClosed()
              || (standing.stored() == Stored.OPEN
                  ? dead && rows.isUnseen(row)
                  : dead == rows.isUnseen(row));
        });
  }

  /// Applies what has happened to the source's letters apart from Nixie.
  synchronized void foresee(Origin origin, Outlook outlook) {
    Outlook before = outlook(origin);
    outlooks.put(origin.name(), outlook);
    if (!before.stamp().equals(outlook.stamp())) {
      rows.of(origin)
          .filter(row -> rows.standing(row).stored() == Stored.OPEN)
          .forEach(
              row -> rows.set(row, rows.standing(row).with(outlook.fate().apply(rows.id(row)))));
    }
  }

  /// Whether a scan of the source has ever been completed.
  public synchronized boolean isScanned(Origin origin) {
    return outlooks.containsKey(origin.name());
  }

  /// As of the source's last complete scan.
  public synchronized Outlook outlook(Origin origin) {
    return outlooks.getOrDefault(origin.name(), Outlook.CALM);
  }

  /// The letters that the log has as sent or closed.
  public synchronized Set<String> handled(Origin origin) {
    return rows.ids(origin, row -> rows.standing(row).stored().isHandled());
  }

  /// The source is no more. Another may take its name.
  public synchronized void drop(Origin origin) {
    rows.of(origin).forEach(rows::drop);
    outlooks.remove(origin.name());
  }

  /// Takes the first of `returns` that is nobody's yet for this letter's second death.
  synchronized @Nullable String link(Origin origin, String id, List<String> returns) {
    int earlier = rows.find(origin, id);
    for (String next : earlier < 0 ? List.<String>of() : returns) {
      int row = rows.find(origin, next);
      if (row >= 0 && rows.standing(row).deaths() == 0) {
        rows.set(row, rows.standing(row).afterDeaths(rows.standing(earlier).deaths() + 1));
        rows.set(earlier, rows.standing(earlier).with(Proof.Fate.RETURNED));
        return next;
      }
    }
    return null;
  }

  /// Of those that it has.
  public synchronized Map<String, State> states(Origin origin, Set<String> ids) {
    var states = new HashMap<String, State>();
    for (String id : ids) {
      int row = rows.find(origin, id);
      if (row >= 0) {
        states.put(id, rows.standing(row).state());
      }
    }
    return states;
  }

  synchronized @Nullable Row row(Origin origin, String id) {
    int row = rows.find(origin, id);
    return row < 0 ? null : rows.row(row);
  }

  /// The log has this item. Until the source is asked, the letter is taken to be where that left
  /// it. Returns whether the item is news.
  synchronized boolean logged(Origin origin, Item item, Set<Source.Trait> traits) {
    int row = rows.find(origin, item.letter());
    if (row >= 0 && rows.standing(row).turn() >= item.turn()) {
      return false;
    }
    Proof.Fate fate =
        switch (item.state()) {
          case SENT -> Proof.Fate.WAITING;
          case CONFIRMED -> Proof.Fate.APPLIED;
          case SKIPPED, SETTLED -> Proof.Fate.CLOSED;
          case RETURNED -> Proof.Fate.RETURNED;
          case INTENT -> Proof.Fate.UNKNOWN;
          case OPEN -> row < 0 ? Proof.Fate.UNKNOWN : rows.standing(row).fate();
        };
    var letter = new Letter(item.letter(), item.detail().version(), item.detail().facts(), null);
    Standing standing = Standing.of(item, fate, traits);
    if (row >= 0
        && (item.state() == Stored.OPEN || rows.letter(row).facts().equals(letter.facts()))) {
      rows.set(row, standing);
    } else {
      rows.replace(origin, letter, row, standing);
    }
    return true;
  }

  /// The source was asked about this id.
  ///
  /// @param letter as it is now, where it is dead
  synchronized void traced(Origin origin, String id, @Nullable Letter letter, Standing fresh) {
    int row = rows.find(origin, id);
    Standing standing = row < 0 ? fresh : rows.standing(row).with(fresh.fate());
    if (letter != null) {
      put(origin, letter, row, standing);
    } else if (row >= 0) {
      rows.set(row, standing);
    }
  }

  /// A reason has another class now. Classes are stored with the rows, so those are built again.
  synchronized void reclassify() {
    rows = rows.compacted();
  }

  /// The log is not the one that these letters' standings came from.
  synchronized void forgetLog(Origin origin) {
    rows.of(origin).forEach(row -> rows.set(row, rows.standing(row).unlogged()));
  }

  private void put(Origin origin, Letter letter, int row, Standing standing) {
    if (row >= 0 && rows.hasVersionOf(row, letter)) {
      rows.set(row, standing);
      rows.setUnseen(row, false);
    } else {
      rows.replace(origin, letter, row, standing);
    }
  }
}
