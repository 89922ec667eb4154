package dev.nixie.ui.triage;

import dev.nixie.triage.Board;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import java.time.Instant;
import java.util.List;

/// The counts over all the letters of a source and a search, whichever group is chosen.
///
/// @param uncovered how many payloads a search has yet to read, out of `searched`
record Overview(List<Entry> entries, int uncovered, int searched, Instant at) {
  static Overview of(Board board, Query query, boolean nameSources) {
    Instant now = Instant.now();
    Matches all = board.select(query.universe());
    List<Group> groups = board.select(query.within(Selection.UNHANDLED)).groups(Field.REASON, now);
    return new Overview(
        Entry.list(query, groups, all.countByState(), nameSources, now),
        all.uncovered(),
        all.uncovered() == 0 ? 0 : board.select(query.universe().searching("")).count(),
        now);
  }
}
