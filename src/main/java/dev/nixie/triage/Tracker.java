package dev.nixie.triage;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Stored;
import dev.nixie.letter.LetterRef;
import dev.nixie.source.Hold;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Keeps the index in step with one source and with the log.
///
/// The log is always read before the source is asked. The other order could pair a new "sent" with
/// an old "dead", and call that a second death.
public final class Tracker {
  /// An outcome of a revive that the log does not have yet.
  ///
  /// @param row as it was when the source gave the proof
  public record Sighting(Row row, Proof proof) {}

  private final Origin origin;
  private final LetterIndex index;
  private final @Nullable AuditReader log;
  private final Object scanning = new Object();

  /// The last entry that the index has.
  private long cursor;

  public Tracker(Origin origin, LetterIndex index, @Nullable AuditReader log) {
    this.origin = origin;
    this.index = index;
    this.log = log;
  }

  public Origin origin() {
    return origin;
  }

  /// Reads every dead letter. [#follow] must come before it, and again after it with the ids that
  /// it leaves in `doubtful`: chunks can miss a row that moves, so absence alone proves nothing.
  ///
  /// @param progress told of each letter; returns false to stop
  public Source.Scan scan(BooleanSupplier progress, Set<String> doubtful) {
    synchronized (scanning) {
      Standing fresh = Standing.of(null, Proof.Fate.DEAD, enforced());
      index.beginScan(origin);
      Source.Scan scan =
          origin
              .source()
              .scan(
                  false,
                  letter -> {
                    index.scanned(origin, letter, fresh);
                    return progress.getAsBoolean();
                  });
      if (scan.complete()) {
        doubtful.addAll(index.doubtful(origin));
      }
      return scan;
    }
  }

  /// Reads the log from where the last read ended, then asks the source about the letters that it
  /// reopened, those still awaited, and `also`.
  public synchronized List<Sighting> follow(Access access, Set<String> also) {
    var ask = new HashSet<>(also);
    if (access.head().seq() < cursor && access.level() != Access.Level.OPERATOR) {
      index.forgetLog(origin);
      cursor = 0;
    }
    if (log != null && access.head().seq() > cursor) {
      boolean enforced = enforced();
      log.items(
          origin.source().identity(),
          cursor,
          access.head().seq(),
          item -> {
            index.logged(origin, item, enforced);
            if (item.state() == Stored.OPEN) {
              ask.add(item.letter());
            }
          });
      cursor = access.head().seq();
    }
    ask.addAll(index.awaited(origin));
    return trace(ask);
  }

  /// Brings only these letters up to date. It scans neither the source nor the log.
  public synchronized List<Sighting> lookUp(Access access, Set<String> ids) {
    if (log != null && access.canRead()) {
      boolean enforced = enforced();
      log.histories(origin.source().identity(), ids).values().stream()
          .flatMap(List::stream)
          .forEach(line -> index.logged(origin, requireNonNull(line.item()), enforced));
    }
    return trace(ids);
  }

  private List<Sighting> trace(Set<String> ids) {
    if (ids.isEmpty()) {
      return List.of();
    }
    boolean enforced = enforced();
    Map<String, Proof> proofs = origin.source().trace(ids);
    var dead = new HashSet<String>();
    for (String id : ids) {
      Proof.Fate fate = proofs.getOrDefault(id, Proof.NONE).fate();
      if (fate == Proof.Fate.DEAD) {
        dead.add(id);
      } else {
        index.traced(origin, id, null, Standing.of(null, fate, enforced));
      }
    }
    Standing fresh = Standing.of(null, Proof.Fate.DEAD, enforced);
    try (Hold hold = origin.source().hold(dead)) {
      hold.forEach(letter -> index.traced(origin, letter.id(), letter, fresh));
    }
    Board board = index.board();
    var sightings = new ArrayList<Sighting>();
    proofs.forEach(
        (id, proof) -> {
          Row row = board.row(new LetterRef(origin.name(), id));
          boolean ended = proof.fate() == Proof.Fate.DEAD || proof.fate() == Proof.Fate.APPLIED;
          if (ended
              && row != null
              && row.standing().stored() == Stored.SENT
              && row.standing().fate() == proof.fate()) {
            sightings.add(new Sighting(row, proof));
          }
        });
    return sightings;
  }

  private boolean enforced() {
    return origin.source().traits().contains(Source.Trait.ENFORCES);
  }
}
