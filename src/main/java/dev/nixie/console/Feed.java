package dev.nixie.console;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Head;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Browsing;
import dev.nixie.recovery.Removal;
import dev.nixie.recovery.Sightings;
import dev.nixie.source.Browser;
import dev.nixie.source.Source;
import dev.nixie.triage.Family;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sighting;
import dev.nixie.triage.Tracker;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Reads one entry of the profile into the index, and records the outcomes that it sees on the way.
final class Feed {
  static final String NOTHING =
      "nothing on its server matches it. Either nothing has died yet, or the profile is wrong.";

  private final Family family;
  private final LetterIndex index;
  private final AuditLog log;

  /// Null until the server has said which sources there are.
  private volatile @Nullable List<Tracker> trackers;

  private final Set<String> recreated = ConcurrentHashMap.newKeySet();

  private volatile String blindness = "";

  /// By source, how many originals are still there although their letters were handled.
  private final Map<String, Integer> leftBehind = new ConcurrentHashMap<>();

  Feed(Family family, LetterIndex index, AuditLog log) {
    this.family = family;
    this.index = index;
    this.log = log;
  }

  String name() {
    return family.name();
  }

  /// Its sources that this name covers. An empty name covers all.
  List<Origin> origins(String source) {
    return trackers(source).stream().map(Tracker::origin).toList();
  }

  /// Those that have been found so far.
  Stream<Origin> known() {
    return requireNonNullElse(trackers, List.<Tracker>of()).stream().map(Tracker::origin);
  }

  Tracker tracker(Origin origin) {
    return trackers(origin.name()).stream()
        .filter(one -> one.origin().equals(origin))
        .findFirst()
        .orElseThrow(() -> new Problem(origin.name() + " has been deleted."));
  }

  /// Reads the dead letters, and returns how long doing so again would keep the server busy.
  Duration refresh(Selection selection, BooleanSupplier progress) {
    discover();
    Duration busy = Duration.ZERO;
    for (Tracker tracker : trackers(selection.source())) {
      look(tracker, access -> tracker.follow(access, Set.of()));
      var doubtful = new HashSet<String>();
      var leftovers = new HashSet<String>();
      Source.Scan scan = tracker.scan(selection.search(), progress, doubtful, leftovers);
      long began = System.nanoTime();
      Access now = look(tracker, access -> tracker.follow(access, doubtful));
      if (!leftovers.isEmpty() || scan.cursor().isEmpty()) {
        leftBehind.put(
            tracker.origin().name(),
            leftovers.isEmpty() || !now.canWrite()
                ? leftovers.size()
                : Removal.ofLeftovers(log, tracker.origin(), leftovers));
      }
      busy = busy.plus(scan.busy()).plusNanos(doubtful.isEmpty() ? 0 : System.nanoTime() - began);
    }
    return busy;
  }

  /// Reads those of its sources that reading disturbs. A [#refresh] or [#lookUp] then shows what
  /// was found.
  ///
  /// @param ids the only letters wanted, of which the log may know enough; empty for all
  void browse(String source, Set<String> ids, IntPredicate progress) {
    for (Tracker tracker : trackers(source)) {
      Origin origin = tracker.origin();
      Browser browser = origin.source().browser().orElse(null);
      if (browser == null) {
        continue;
      }
      var wanted = new HashSet<>(ids);
      if (!ids.isEmpty()) {
        look(tracker, access -> tracker.lookUp(access, ids));
        wanted.removeAll(index.handled(origin));
      }
      if (ids.isEmpty() || !wanted.isEmpty()) {
        leftBehind.remove(origin.name());
        Browsing.browse(log, origin, browser, wanted, progress);
      }
    }
  }

  /// Reads what is new in the log, and what became of the letters that were sent.
  Access follow() {
    Access last = null;
    for (Tracker tracker : trackers("")) {
      last = look(tracker, access -> tracker.follow(access, Set.of()));
    }
    return last == null ? log.access() : last;
  }

  /// See [Tracker#hurry]. It never blocks.
  void hurry() {
    requireNonNullElse(trackers, List.<Tracker>of()).forEach(Tracker::hurry);
  }

  void lookUp(String source, Set<String> ids) {
    trackers(source).forEach(tracker -> look(tracker, access -> tracker.lookUp(access, ids)));
  }

  /// Why the last look could not tell handled letters from open ones, if it could not.
  Optional<Problem> blindness() {
    return Optional.of(blindness).filter(why -> !why.isEmpty()).map(Problem::new);
  }

  /// What an operator should know about its sources, after a [#refresh].
  List<Notice> notices(String source) {
    var notices = new ArrayList<Notice>();
    if (trackers != null && origins("").isEmpty()) {
      notices.add(new Notice(name() + ": " + NOTHING, null));
    }
    for (Origin origin : trackers == null ? List.<Origin>of() : origins(source)) {
      if (recreated.contains(origin.name())) {
        notices.add(
            new Notice(
                origin.name() + " was deleted and created again. Its earlier letters are gone.",
                null));
      }
      int left = leftBehind.getOrDefault(origin.name(), 0);
      if (left > 0) {
        notices.add(
            new Notice(
                "%s still holds %s that Nixie has handled but could not delete. A redrive by another tool would resend what is there."
                    .formatted(origin.name(), Words.letters(left)),
                null));
      }
      notices.addAll(Notice.about(origin, index));
    }
    return notices;
  }

  private List<Tracker> trackers(String source) {
    List<Tracker> known = trackers;
    List<Tracker> all = known == null ? discover() : known;
    List<Tracker> covered =
        all.stream()
            .filter(one -> source.isEmpty() || Family.covers(source, one.origin().name()))
            .toList();
    if (covered.isEmpty() && !source.isEmpty() && !source.equals(name())) {
      throw new Problem(
          "There is no source named %s, only %s."
              .formatted(
                  source, all.stream().map(one -> one.origin().name()).collect(joining(", "))));
    }
    return covered;
  }

  private synchronized List<Tracker> discover() {
    var old = new HashMap<Origin, Tracker>();
    requireNonNullElse(trackers, List.<Tracker>of()).forEach(one -> old.put(one.origin(), one));
    var now = new ArrayList<Tracker>();
    for (Origin origin : family.members().get()) {
      Tracker known = old.remove(origin);
      now.add(known != null ? known : new Tracker(origin, index, log::reader));
    }
    for (Origin gone : old.keySet()) {
      index.drop(gone);
      recreated.add(gone.name());
    }
    trackers = now;
    return now;
  }

  private Access look(Tracker tracker, Function<Access, List<Sighting>> read) {
    Access access = access(log, tracker.origin());
    blindness = access.level() == Access.Level.DOWN ? access.why() : "";
    List<Sighting> sightings = read.apply(access);
    if (access.canWrite() && !sightings.isEmpty()) {
      try {
        Sightings.record(log, tracker.origin(), sightings);
      } catch (Problem e) {
        // Looking must work without writing. The outcomes are shown, and recorded next time.
        return new Access(Access.Level.VIEWER, access.user(), access.head(), Problem.describe(e));
      }
    }
    return access;
  }

  /// A log that is down does not keep a source on another connection from being read.
  static Access access(AuditLog log, Origin origin) {
    try {
      return log.access();
    } catch (Problem e) {
      if (origin.source().traits().contains(Source.Trait.ATOMIC)) {
        throw e;
      }
      return new Access(
          Access.Level.DOWN,
          "",
          Head.START,
          Problem.describe(e) + " Without the audit log, handled letters may show as open.");
    }
  }
}
