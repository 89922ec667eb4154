package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Item;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.Sighting;
import java.util.ArrayList;
import java.util.List;

/// Records that a reopened letter is among the dead ones again, under a new id. That is no death.
final class PutBack {
  private PutBack() {}

  /// The new letter carries the history on. Its version is none that a source gives, so that the
  /// first scan replaces its facts.
  static List<Item> items(Item intent, String newId, boolean wasSettled) {
    String receipt =
        "It was " + intent.letter() + "." + (wasSettled ? " " + Judge.SETTLED_BEFORE : "");
    var detail =
        new Detail(
            intent.detail().facts(),
            "unseen",
            intent.detail().deaths(),
            receipt,
            Trail.after(intent.letter()));
    return List.of(
        intent.then(Stored.RETURNED, "It is now " + newId + ".", Trail.NONE),
        new Item(newId, 1, Stored.OPEN, "", detail, "", ""));
  }

  /// Records those sightings that end a reopen which was in doubt, and returns the others.
  static List<Sighting> record(AuditLog log, Origin origin, Body body, List<Sighting> sightings) {
    var others = new ArrayList<Sighting>();
    for (Sighting one : sightings) {
      Row next = one.successor();
      // Only the intent of a reopen has a ticket that belongs to no run.
      if (next == null
          || one.trail().run() != 0
          || !origin.source().traits().contains(Source.Trait.REMOVES)) {
        others.add(one);
        continue;
      }
      Dossier now = new Dossiers(origin, log.reader()).read(one.row().letter().id());
      Line last = now.history().getLast();
      if (now.standing().stored().isAwaited()) {
        List<Item> items = items(requireNonNull(last.item()), next.letter().id(), now.wasSettled());
        log.append(
            Line.PUT_BACK,
            body,
            Lease.of(last.run()),
            items.subList(0, next.standing().turn() > 0 ? 1 : 2),
            List.of());
      }
    }
    return others;
  }
}
