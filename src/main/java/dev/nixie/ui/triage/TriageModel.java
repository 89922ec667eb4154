package dev.nixie.ui.triage;

import dev.nixie.letter.LetterRef;
import dev.nixie.triage.Board;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Pulse;
import dev.nixie.ui.kit.Workbench;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Turns the operator's query and the changing board into pictures, off the FX thread.
final class TriageModel {
  /// More acted-on letters than this leave the listing, as they would on a new query.
  private static final int MAX_KEPT = 2_000;

  /// Ages and rates move on even when no letter does.
  private static final Duration AGEING = Duration.ofSeconds(15);

  private record Drawn(Picture picture, LetterTable.@Nullable Found found) {}

  private final Workbench bench;
  private final LetterTable table;
  private final BiConsumer<Picture, LetterTable.@Nullable Found> show;
  private final Latest painter;
  private final Latest searcher;
  private final Set<LetterRef> acted = ConcurrentHashMap.newKeySet();
  private final Pulse searched = new Pulse(this::searchMoved);
  private Query query = Query.START;

  /// The last one drawn. Null where a search has found more since, on the same board.
  private @Nullable Picture picture;

  /// Whether the operator's place is to be given up, because they asked for other letters.
  private boolean fresh = true;

  private boolean begun;
  private boolean resorted;
  private boolean again;
  private boolean searchFailed;

  TriageModel(
      Workbench bench, LetterTable table, BiConsumer<Picture, LetterTable.@Nullable Found> show) {
    this.bench = bench;
    this.table = table;
    this.show = show;
    this.painter = bench.worker();
    this.searcher =
        new Latest(why -> {
          searchFailed = true;
          bench.overlay().complain("The search is incomplete. " + why);
        });
    bench.onChange(_ -> refresh());
    // What was read while JavaFX started can then be in the first frame.
    draw();
  }

  void ask(UnaryOperator<Query> change) {
    Query next = change.apply(query);
    if (next.equals(query)) {
      return;
    }
    if (!next.universe().equals(query.universe())) {
      searcher.cancel();
      searchFailed = false;
    }
    if (next.sorted(query.sort()).equals(query)) {
      resorted = true;
    } else {
      acted.clear();
      fresh = true;
    }
    query = next;
    draw();
  }

  /// Keeps a letter in sight, so that its row can show what became of it. Any thread may call it.
  void keep(LetterRef letter) {
    if (acted.size() < MAX_KEPT) {
      acted.add(letter);
    }
  }

  private void refresh() {
    if (painter.isBusy()) {
      again = true;
    } else {
      draw();
    }
  }

  private void searchMoved() {
    picture = null;
    refresh();
  }

  private void draw() {
    Query asked = query;
    Picture last = picture;
    LetterTable.Place place = fresh ? null : table.place();
    int moves = table.moves();
    boolean pending = fresh || resorted;
    boolean settled = !bench.watch().status().isLoading();
    painter.submit(
        _ -> {
          Board board = bench.console().board();
          Picture usable = last != null && isCurrent(last, board, settled) ? last : null;
          if (usable != null && usable.query().equals(asked) && !pending) {
            return Optional.<Drawn>empty();
          }
          var kept = new HashSet<>(acted);
          if (place != null && place.picked().size() <= MAX_KEPT) {
            place.picked().forEach(row -> kept.add(row.ref()));
          }
          Picture next =
              Picture.of(usable, board, asked, kept, bench.console().sources().size() > 1, settled);
          return Optional.of(new Drawn(next, place == null ? null : place.in(next.listing())));
        },
        drawn -> {
          // A place that the operator has left meanwhile must not be restored.
          boolean moved = place != null && table.moves() != moves;
          drawn.filter(_ -> !moved).ifPresent(this::drawn);
          if (again || (moved && drawn.isPresent())) {
            again = false;
            draw();
          }
        });
  }

  private static boolean isCurrent(Picture last, Board board, boolean settled) {
    return last.board().equals(board)
        && last.settled() == settled
        && last.overview().at().plus(AGEING).isAfter(Instant.now());
  }

  private void drawn(Drawn drawn) {
    Picture next = drawn.picture();
    picture = next;
    query = next.query();
    LetterTable.Found found = drawn.found();
    show.accept(next, resorted && found != null ? found.atTop() : found);
    if (!begun && !next.listing().isEmpty()) {
      begun = true;
      Parts.afterNextFrame(bench.watch()::shown);
    }
    fresh = false;
    resorted = false;
    boolean searching = next.overview().uncovered() > 0;
    if ((searching || next.matches().uncovered() > 0) && !searcher.isBusy() && !searchFailed) {
      searcher.submit(
          wanted -> {
            next.board()
                .searchSources(
                    searching ? next.query().universe() : next.selection(),
                    () -> {
                      searched.run();
                      return wanted.getAsBoolean();
                    });
            return true;
          },
          _ -> searchMoved());
    }
  }
}
