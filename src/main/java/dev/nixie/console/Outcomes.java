package dev.nixie.console;

import dev.nixie.audit.AuditLog;
import dev.nixie.recovery.Sightings;
import dev.nixie.recovery.pace.Follower;
import dev.nixie.source.Browser;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.triage.State;
import dev.nixie.triage.Tracker;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/// Follows a run's letters through the feeds, so that what it sees is recorded and shown.
record Outcomes(Function<Origin, Tracker> trackers, LetterIndex index, AuditLog log)
    implements Follower {
  @Override
  public Map<String, State> states(Origin origin, Set<String> ids) {
    origin.source().browser().ifPresent(Browser::glance);
    Sightings.record(log, origin, trackers.apply(origin).lookAfter(ids));
    return index.states(origin, ids);
  }

  @Override
  public OptionalLong backlog(Origin origin, Set<String> ids) {
    return origin.source().backlog(trackers.apply(origin).tickets(ids));
  }
}
