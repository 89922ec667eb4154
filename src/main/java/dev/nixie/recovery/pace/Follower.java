package dev.nixie.recovery.pace;

import dev.nixie.triage.Origin;
import dev.nixie.triage.State;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/// Finds out what became of letters that were sent, and records it.
public interface Follower {
  /// Where they stand now, by id.
  Map<String, State> states(Origin origin, Set<String> ids);

  /// How many other letters wait where these went. Empty where the source cannot tell.
  OptionalLong backlog(Origin origin, Set<String> ids);
}
