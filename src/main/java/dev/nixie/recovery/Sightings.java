package dev.nixie.recovery;

import static java.util.stream.Collectors.groupingBy;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Item;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Letter;
import dev.nixie.source.Proof;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.Sighting;
import dev.nixie.triage.Standing;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/// Writes the outcomes of revives into the log, where they outlive a pruned receipt.
public final class Sightings {
  private Sightings() {}

  /// Whoever sees an outcome first records it. For everyone else the turn is taken.
  public static void record(AuditLog log, Origin origin, List<Sighting> sightings) {
    Body body = Body.here(origin.name(), origin.source().identity());
    try {
      PutBack.record(log, origin, body, sightings).stream()
          .collect(groupingBy(one -> Map.entry(action(one), one.trail().run())))
          .forEach((kind, alike) ->
              alike.stream()
                  .gather(Gatherers.windowFixed(Batch.SIZE))
                  .forEach(batch ->
                      log.append(
                          kind.getKey(),
                          body,
                          Lease.of(kind.getValue()),
                          batch.stream().flatMap(Sightings::items).toList(),
                          List.of())));
    } catch (AuditLog.TurnTaken recordedByAnother) {
      // The next look reads the other writer's entry, and records what is left.
    }
  }

  /// Records that these letters are poisoned, and that no autopilot will try them again.
  public static void escalate(AuditLog log, Lease pilot, List<Row> rows) {
    Origin origin = rows.getFirst().origin();
    List<Item> items =
        rows.stream()
            .map(row ->
                item(
                    row,
                    Stored.OPEN,
                    "Poisoned, not delayed: it died again three times.",
                    Trail.NONE))
            .toList();
    log.append(
        Line.ESCALATED,
        Body.here(origin.name(), origin.source().identity()),
        pilot,
        items,
        List.of());
  }

  private static String action(Sighting sighting) {
    return switch (sighting.proof().fate()) {
      case APPLIED -> Line.CONFIRMED;
      case DEAD, RETURNED ->
          sighting.proof().equals(Proof.UNSENT) ? Line.NOT_SENT : Line.DIED_AGAIN;
      default -> Line.FOUND;
    };
  }

  private static Stream<Item> items(Sighting sighting) {
    Row row = sighting.row();
    Proof proof = sighting.proof();
    Row next = sighting.successor();
    if (next == null) {
      return Stream.of(
          switch (proof.fate()) {
            case APPLIED -> item(row, Stored.CONFIRMED, proof.evidence(), Trail.NONE);
            case DEAD -> item(row, Stored.OPEN, proof.evidence(), Trail.NONE);
            default ->
                item(
                    row,
                    Stored.SENT,
                    "Its copy is at the destination.",
                    sighting.trail().withTicket(proof.ticket()));
          });
    }
    String id = row.letter().id();
    Item gone = item(row, Stored.RETURNED, "It is now " + next.letter().id() + ".", Trail.NONE);
    // A successor that someone has already acted on keeps the state that they gave it.
    return next.standing().turn() > 0
        ? Stream.of(gone)
        : Stream.of(gone, item(next, Stored.OPEN, "It was " + id + ".", Trail.after(id)));
  }

  private static Item item(Row row, Stored state, String receipt, Trail trail) {
    Letter letter = row.letter();
    Standing standing = row.standing();
    var detail =
        new Detail(
            letter.facts(),
            letter.version(),
            receipt.equals(Proof.UNSENT.evidence()) ? standing.deaths() : standing.allDeaths(),
            receipt,
            trail);
    return new Item(letter.id(), standing.turn() + 1, state, "", detail, "", "");
  }
}
