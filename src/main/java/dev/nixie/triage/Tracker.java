package dev.nixie.triage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.audit.Trail;
import dev.nixie.source.Hold;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/// Keeps the index in step with one source and with the log.
///
/// The log is always read before the source is asked. The other order could pair a new "sent" with
/// an old "dead", and call that a second death.
public final class Tracker {
  private final Origin origin;
  private final LetterIndex index;
  private final Supplier<AuditReader> log;
  private final Object scanning = new Object();
  private final Awaited awaited = new Awaited();

  /// For each letter seen to die again under another id, that id.
  private final Map<String, String> successors = new HashMap<>();

  /// Intents count from the next look on. By then most have their outcome, and were never in doubt.
  private final Map<String, Item> newIntents = new HashMap<>();

  /// The last entry that the index has.
  private long logCursor;

  private long classCursor;
  private String scanCursor = "";

  public Tracker(Origin origin, LetterIndex index, Supplier<AuditReader> log) {
    this.origin = origin;
    this.index = index;
    this.log = log;
  }

  public Origin origin() {
    return origin;
  }

  /// Reads the dead letters. [#follow] must come before it, and again after it with the ids that it
  /// leaves in `doubtful`: chunks can miss a row that moves, so absence alone proves nothing.
  ///
  /// @param progress told of each letter; returns false to stop
  /// @param search text to look for on the way, which spares a second pass; or empty
  /// @param leftovers gets the originals that should have been deleted
  public Source.Scan scan(
      String search, BooleanSupplier progress, Set<String> doubtful, Set<String> leftovers) {
    synchronized (scanning) {
      Source source = origin.source();
      Standing fresh = Standing.of(null, Proof.Fate.DEAD, source.traits());
      Outlook outlook = source.outlook();
      if (scanCursor.isEmpty()) {
        index.beginScan(origin);
      }
      Source.Scan scan =
          source.scan(
              scanCursor,
              !search.isEmpty(),
              letter -> {
                if (index.scanned(origin, letter, fresh)) {
                  leftovers.add(letter.id());
                }
                if (fresh.copied()) {
                  awaited.stir();
                }
                if (!search.isEmpty()) {
                  index.search(origin, letter, search);
                }
                return progress.getAsBoolean();
              });
      if (scan.complete()) {
        scanCursor = scan.cursor();
        index.foresee(origin, outlook);
        doubtful.addAll(scanCursor.isEmpty() ? index.doubtful(origin) : Set.of());
      }
      return scan;
    }
  }

  /// Reads the log from where the last read ended, then asks the source about the letters that it
  /// reopened, those [Awaited] that are due, and `also`.
  public synchronized List<Sighting> follow(Access access, Set<String> also) {
    var ask = new HashSet<>(also);
    if (access.head().seq() < logCursor && access.level() == Access.Level.SHRUNK) {
      index.forgetLog(origin);
      awaited.clear();
      newIntents.clear();
      logCursor = 0;
      classCursor = 0;
    }
    Set<Source.Trait> traits = origin.source().traits();
    readClasses(access);
    List.copyOf(newIntents.values()).forEach(item -> take(item, traits));
    if (access.head().seq() > logCursor) {
      log.get()
          .items(
              origin.source().identity(),
              logCursor,
              access.head().seq(),
              item -> {
                if (item.state() == Stored.INTENT) {
                  newIntents.put(item.letter(), item);
                } else {
                  take(item, traits);
                }
                if (item.state() == Stored.OPEN) {
                  ask.add(item.letter());
                }
              });
      logCursor = access.head().seq();
    }
    return awaited.ask(ask, this::trace);
  }

  /// The next [#follow] is for a person who waits for it, and so leaves no letter for later.
  public void hurry() {
    awaited.hurry();
  }

  /// Brings only these letters up to date, and those that they may be the second deaths of. It
  /// scans neither the source nor the log.
  public synchronized List<Sighting> lookUp(Access access, Set<String> ids) {
    var ask = new HashSet<>(ids);
    if (access.canRead()) {
      Source source = origin.source();
      Set<Source.Trait> traits = source.traits();
      if (traits.contains(Source.Trait.COPIES)) {
        var marks = new HashSet<String>();
        try (Hold hold = source.hold(ids)) {
          hold.forEach(letter -> marks.add(letter.envelope().mark().get()));
        }
        ask.addAll(log.get().marked(source.identity(), marks));
      }
      readHistories(ask);
      readClasses(access);
    }
    return trace(ask);
  }

  /// Like [#lookUp], for letters that are known to have been sent.
  public synchronized List<Sighting> lookAfter(Set<String> ids) {
    readHistories(ids);
    return trace(ids);
  }

  /// What the source gave for those of these letters whose outcome is awaited.
  public synchronized Map<String, String> tickets(Collection<String> ids) {
    return awaited.trails(ids).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, one -> one.getValue().ticket()));
  }

  private void readHistories(Set<String> ids) {
    Set<Source.Trait> traits = origin.source().traits();
    log.get().histories(origin.source().identity(), ids).values().stream()
        .flatMap(List::stream)
        .forEach(line -> take(requireNonNull(line.item()), traits));
  }

  /// Takes in the classes that the team has given to this source's reasons.
  public synchronized void readClasses(Access access) {
    if (access.head().seq() <= classCursor) {
      return;
    }
    boolean changed = false;
    for (Line line : log.get().since(classCursor, Line.CLASSIFY)) {
      changed |=
          line.body().identity().equals(origin.source().identity())
              && origin.reasons().reclassify(line);
    }
    classCursor = access.head().seq();
    if (changed) {
      index.reclassify();
    }
  }

  private void take(Item item, Set<Source.Trait> traits) {
    newIntents.computeIfPresent(
        item.letter(), (_, intent) -> intent.turn() > item.turn() ? intent : null);
    if (!index.logged(origin, item, traits)) {
      return;
    } else if (item.state().isAwaited()) {
      awaited.put(item.letter(), item.detail().trail());
    } else {
      awaited.remove(item.letter());
      successors.remove(item.letter());
    }
  }

  private List<Sighting> trace(Set<String> ids) {
    if (ids.isEmpty()) {
      return List.of();
    }
    Map<String, Trail> trails = awaited.trails(ids);
    Map<String, Proof> proofs = origin.trace(ids, trails);
    Standing fresh = Standing.of(null, Proof.Fate.DEAD, origin.source().traits());
    var dead = new HashSet<String>();
    for (String id : ids) {
      Proof proof = proofs.getOrDefault(id, Proof.NONE);
      if (proof.fate().isDead()) {
        dead.add(id);
      } else if (proof.fate() != Proof.Fate.RETURNED) {
        index.traced(origin, id, null, fresh.with(proof.fate()));
      } else if (!successors.containsKey(id)) {
        dead.addAll(proof.returns());
      }
    }
    try (Hold hold = origin.source().hold(dead)) {
      hold.forEach(letter -> {
        boolean passed = proofs.getOrDefault(letter.id(), Proof.NONE).fate() == Proof.Fate.PASSED;
        index.traced(origin, letter.id(), letter, passed ? fresh.with(Proof.Fate.PASSED) : fresh);
      });
    }
    var sightings = new ArrayList<Sighting>();
    trails.forEach((id, trail) -> {
      Proof proof = proofs.getOrDefault(id, Proof.NONE);
      sight(id, trail, proof).ifPresent(sightings::add);
      awaited.heard(id, trail, proof);
    });
    return List.copyOf(sightings);
  }

  private Optional<Sighting> sight(String id, Trail trail, Proof proof) {
    boolean news =
        switch (proof.fate()) {
          case DEAD, APPLIED, RETURNED -> true;
          default -> !proof.ticket().isEmpty();
        };
    if (!news) {
      return Optional.empty();
    }
    Row successor = null;
    if (proof.fate() == Proof.Fate.RETURNED) {
      // Letters with the same bytes share their returns. One that finds them all taken has not
      // died.
      String next = successors.computeIfAbsent(id, _ -> index.link(origin, id, proof.returns()));
      if (next == null) {
        // The copy that it shared has come back as its twin, so the service is through with this
        // one.
        if (!trail.twin().isEmpty()) {
          index.traced(
              origin, id, null, Standing.of(null, Proof.Fate.CONSUMED, origin.source().traits()));
        }
        return Optional.empty();
      }
      successor = index.row(origin, next);
    }
    Row row = index.row(origin, id);
    return row == null || row.standing().fate() != proof.fate()
        ? Optional.empty()
        : Optional.of(new Sighting(row, trail, proof, successor));
  }
}
