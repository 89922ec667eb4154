package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Letter;
import dev.nixie.source.Proof;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Standing;
import dev.nixie.triage.Tracker;
import java.util.List;
import java.util.stream.Gatherers;

/// Writes the outcomes of revives into the log, where they outlive a pruned receipt.
public final class Sightings {
  private Sightings() {}

  /// Whoever sees an outcome first records it. For everyone else the turn is taken.
  public static void record(AuditLog log, Origin origin, List<Tracker.Sighting> sightings) {
    record(log, origin, sightings, Proof.Fate.APPLIED, Line.CONFIRMED, Stored.CONFIRMED);
    record(log, origin, sightings, Proof.Fate.DEAD, Line.DIED_AGAIN, Stored.OPEN);
  }

  private static void record(
      AuditLog log,
      Origin origin,
      List<Tracker.Sighting> sightings,
      Proof.Fate fate,
      String action,
      Stored state) {
    List<List<Item>> batches =
        sightings.stream()
            .filter(sighting -> sighting.proof().fate() == fate)
            .map(sighting -> item(sighting, state))
            .gather(Gatherers.windowFixed(Batch.SIZE))
            .toList();
    for (List<Item> items : batches) {
      try {
        Body body = Body.here("", origin.name(), origin.source().identity());
        log.append(action, body, items, List.of());
      } catch (AuditLog.TurnTaken e) {
        // The next look reads the other writer's entry, and records what is left.
        return;
      }
    }
  }

  private static Item item(Tracker.Sighting sighting, Stored state) {
    Letter letter = sighting.row().letter();
    Standing standing = sighting.row().standing();
    var detail =
        new Detail(
            letter.facts(), letter.version(), standing.allDeaths(), sighting.proof().evidence());
    return new Item(letter.id(), standing.turn() + 1, state, "", detail, "", "");
  }
}
