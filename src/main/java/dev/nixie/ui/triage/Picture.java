package dev.nixie.ui.triage;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.letter.LetterRef;
import dev.nixie.triage.Board;
import dev.nixie.triage.Histogram;
import dev.nixie.triage.Listing;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Everything that the tab shows for one query on one board, worked out off the FX thread.
///
/// @param query with its scope decided, once there is anything to decide on
/// @param matches the letters of the listing that match; the rest are only kept in sight
/// @param settled whether the first scan is over
record Picture(
    Board board,
    Query query,
    Overview overview,
    Histogram histogram,
    Listing listing,
    Matches matches,
    boolean settled) {
  private static final int BARS = 72;

  int matching() {
    return matches.count();
  }

  Selection scope() {
    return requireNonNullElse(query.scope(), Selection.UNHANDLED);
  }

  /// All that [#matches] went by.
  Selection selection() {
    return query.within(scope()).between(query.since(), query.until());
  }

  /// Whether these are several letters that all need a person.
  boolean isActionable() {
    return matching() > 1 && State.UNHANDLED.containsAll(scope().states());
  }

  /// Works out only what differs from the last picture.
  ///
  /// @param last a picture of this same board, if there is one
  /// @param kept letters that stay in the listing whether or not they match
  static Picture of(
      @Nullable Picture last,
      Board board,
      Query asked,
      Collection<LetterRef> kept,
      boolean nameSources,
      boolean settled) {
    boolean sameUniverse = last != null && last.query.universe().equals(asked.universe());
    Overview overview =
        last != null && sameUniverse ? last.overview : Overview.of(board, asked, nameSources);
    Optional<Entry> first =
        overview.entries().stream().filter(entry -> entry.kind() == Entry.Kind.GROUP).findFirst();
    Selection scope =
        requireNonNullElse(asked.scope(), first.orElse(overview.entries().getFirst()).scope());
    Query query =
        asked.scope() == null && (settled || first.isPresent()) ? asked.inScope(scope) : asked;
    Matches inScope = board.select(query.within(scope));
    Matches inPeriod =
        query.since() == null
            ? inScope
            : board.select(query.within(scope).between(query.since(), query.until()));
    boolean sameScope = last != null && sameUniverse && scope.equals(last.query.scope());
    return new Picture(
        board,
        query,
        overview,
        last != null && sameScope ? last.histogram : inScope.keeping(kept).histogram(BARS),
        inPeriod.keeping(kept).sorted(query.sort()),
        inPeriod,
        settled);
  }
}
