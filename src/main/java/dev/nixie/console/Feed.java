package dev.nixie.console;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Head;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Sightings;
import dev.nixie.source.Source;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Tracker;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/// Reads one source into the index, and records the outcomes that it sees on the way.
final class Feed {
  private final Origin origin;
  private final Tracker tracker;
  private final AuditLog log;

  Feed(Origin origin, LetterIndex index, AuditLog log) {
    this.origin = origin;
    this.tracker = new Tracker(origin, index, log.reader());
    this.log = log;
  }

  Origin origin() {
    return origin;
  }

  /// Reads every dead letter, and returns how long that kept the server busy.
  Duration refresh(BooleanSupplier progress) {
    follow();
    var doubtful = new HashSet<String>();
    Source.Scan scan = tracker.scan(progress, doubtful);
    long began = System.nanoTime();
    look(access -> tracker.follow(access, doubtful));
    return scan.busy().plusNanos(doubtful.isEmpty() ? 0 : System.nanoTime() - began);
  }

  /// Reads what is new in the log, and what became of the letters that were sent.
  Access follow() {
    return look(access -> tracker.follow(access, Set.of()));
  }

  void lookUp(Set<String> ids) {
    look(access -> tracker.lookUp(access, ids));
  }

  private Access look(Function<Access, List<Tracker.Sighting>> read) {
    Access access = access(log, origin);
    List<Tracker.Sighting> sightings = read.apply(access);
    if (access.canWrite() && !sightings.isEmpty()) {
      try {
        Sightings.record(log, origin, sightings);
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
      return new Access(Access.Level.UNREADABLE, "", Head.START, Problem.describe(e));
    }
  }
}
