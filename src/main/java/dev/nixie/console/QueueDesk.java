package dev.nixie.console;

import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.source.Browser;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Selection;
import java.util.Collection;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;

/// The sources that are read only when asked.
public final class QueueDesk {
  private final Collection<Feed> feeds;
  private final Function<String, Feed> feedOf;

  QueueDesk(Collection<Feed> feeds, Function<String, Feed> feedOf) {
    this.feeds = feeds;
    this.feedOf = feedOf;
  }

  /// Reads a queue into the board, and makes its messages visible again however that ends.
  ///
  /// @param progress told how many have been read; returns false to stop
  public void browse(String source, IntPredicate progress) {
    Feed feed = feedOf.apply(source);
    try {
      feed.browse(source, Set.of(), progress);
      feed.refresh(Selection.UNHANDLED.inSource(source), () -> true);
    } finally {
      feed.origins(source).forEach(origin -> origin.source().browser().ifPresent(Browser::release));
    }
  }

  /// Gets a letter ready for [Console#inspect]. For any other source it does nothing.
  public void fetch(LetterRef letter) {
    feedOf.apply(letter.source()).browse(letter.source(), Set.of(letter.id()), _ -> true);
  }

  /// How much the queues that feed this one hold. Empty for any other source, and it then waits for
  /// no server.
  String upstream(String identity) {
    try {
      return feeds.stream()
          .flatMap(Feed::known)
          .map(Origin::source)
          .filter(source -> source.browser().isPresent() && source.identity().equals(identity))
          .map(source -> source.browser().orElseThrow().upstream())
          .findFirst()
          .orElse("");
    } catch (Problem e) {
      return Problem.describe(e);
    }
  }
}
