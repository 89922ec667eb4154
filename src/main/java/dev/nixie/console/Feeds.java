package dev.nixie.console;

import dev.nixie.audit.AuditLog;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Family;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.triage.Tracker;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Consumer;

/// The feeds of one profile, found by the name that a selection gives. An empty name covers all.
final class Feeds {
  /// The log alone has the letters in these states, so no queue need be read for them.
  private static final Set<State> CLOSED = Set.of(State.SKIPPED, State.SETTLED, State.BREACHED);

  private final SequencedMap<String, Feed> byName = new LinkedHashMap<>();

  Feeds(List<Family> families, LetterIndex index, AuditLog log) {
    families.forEach(family -> byName.put(family.name(), new Feed(family, index, log)));
  }

  List<String> names() {
    return List.copyOf(byName.keySet());
  }

  List<Feed> all() {
    return List.copyOf(byName.values());
  }

  List<Feed> covering(String source) {
    return source.isEmpty() ? all() : List.of(named(source));
  }

  Feed named(String source) {
    Feed feed = byName.get(source.split("/", -1)[0]);
    if (feed == null) {
      throw new Problem(
          "The profile has no source named %s, only %s."
              .formatted(source, String.join(", ", names())));
    }
    return feed;
  }

  Tracker tracker(Origin origin) {
    return named(origin.name()).tracker(origin);
  }

  List<Origin> origins(String source) {
    return covering(source).stream().flatMap(feed -> feed.origins(source).stream()).toList();
  }

  /// The one source that an id is meant in.
  Origin origin(String source) {
    List<Origin> found = source.isEmpty() && byName.size() > 1 ? List.of() : origins(source);
    if (found.size() != 1) {
      List<String> names = found.isEmpty() ? names() : found.stream().map(Origin::name).toList();
      throw new Problem(
          "Two sources can use the same id. Say which one you mean with --source: "
              + String.join(", ", names)
              + ".");
    }
    return found.getFirst();
  }

  /// Brings a selection into the index. Named ids are fetched directly, and nothing is scanned for
  /// them.
  ///
  /// @param failed told of a source that cannot be read, so that the others still are
  void read(Selection selection, Consumer<Problem> failed) {
    for (Feed feed : covering(selection.source())) {
      try {
        if (!CLOSED.containsAll(selection.states())) {
          browse(feed, selection, failed);
        }
        if (selection.ids().isEmpty()) {
          feed.refresh(selection, () -> true);
        } else {
          feed.lookUp(selection.source(), selection.ids());
        }
        feed.blindness().ifPresent(failed);
      } catch (Problem e) {
        failed.accept(e);
      }
    }
  }

  /// Records what became of the letters that were sent, and returns the sources that answered.
  List<Origin> follow() {
    var reached = new ArrayList<Origin>();
    for (Feed feed : byName.values()) {
      try {
        feed.hurry();
        feed.follow();
        // An intent counts from the second look on.
        feed.follow();
        reached.addAll(feed.origins(""));
      } catch (Problem down) {
        // One source that is down must not hide the runs of the others.
      }
    }
    return reached;
  }

  /// What the log knows of a queue is shown even where the queue cannot be read.
  private static void browse(Feed feed, Selection selection, Consumer<Problem> failed) {
    try {
      feed.browse(selection.source(), selection.ids(), _ -> true);
    } catch (Problem e) {
      failed.accept(e);
    }
  }
}
