package dev.nixie.ui.triage;

import dev.nixie.letter.LetterRef;
import dev.nixie.triage.Board;
import dev.nixie.triage.Group;
import dev.nixie.triage.Histogram;
import dev.nixie.triage.Listing;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/// Everything that the tab shows for one query on one board, worked out off the FX thread.
///
/// @param query with its scope decided, once there is anything to decide on
/// @param matches the letters of the listing that match; the rest are only kept in sight
/// @param settled whether the first scan is over
/// @param uncovered how many payloads a search has yet to read, out of `searched`
record Picture(
    Board board,
    Query query,
    List<Entry> entries,
    Histogram histogram,
    Listing listing,
    Matches matches,
    int uncovered,
    int searched,
    boolean settled,
    Instant at) {
  private static final int BARS = 72;

  int matching() {
    return matches.count();
  }

  /// @param kept letters that stay in the listing whether or not they match
  static Picture of(
      Board board, Query asked, Collection<LetterRef> kept, boolean nameSources, boolean settled) {
    Instant now = Instant.now();
    Matches all = board.select(asked.universe());
    List<Group> groups =
        board.select(asked.within(Selection.UNHANDLED)).groups(Group.By.REASON, now);
    List<Entry> entries = Entry.list(asked, groups, all.countByState(), nameSources, now);
    Selection scope =
        asked.scope() != null
            ? asked.scope()
            : entries.stream()
                .filter(entry -> entry.kind() == Entry.Kind.GROUP)
                .findFirst()
                .orElse(entries.getFirst())
                .scope();
    Query query =
        asked.scope() == null && (settled || !groups.isEmpty()) ? asked.inScope(scope) : asked;
    Matches inScope = board.select(query.within(scope));
    Matches inPeriod =
        query.since() == null
            ? inScope
            : board.select(query.within(scope).between(query.since(), query.until()));
    return new Picture(
        board,
        query,
        entries,
        inScope.keeping(kept).histogram(BARS),
        inPeriod.keeping(kept).sorted(query.sort()),
        inPeriod,
        all.uncovered(),
        all.uncovered() == 0 ? 0 : board.select(asked.universe().searching("")).count(),
        settled,
        now);
  }
}
