package dev.nixie.triage;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.nixie.audit.Trail;
import dev.nixie.source.Proof;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/// One source's letters that were sent, or are in doubt, and whose outcome is not in the log. It
/// says which are worth asking about, so that a large run does not leave every open window loading
/// production. For one thread at a time, but for [#stir] and [#hurry].
final class Awaited {
  /// The newest so many are asked about at each look, which costs a server next to nothing.
  private static final int FEW = 200;

  /// Asking about all the others rests this many times as long as it took.
  private static final int REST = 100;

  private final Map<String, Trail> trails = new HashMap<>();

  /// Oldest first. A letter that was consumed, and that nothing can confirm, is not among them: all
  /// that it can still do is to die again.
  private final SequencedSet<String> moving = new LinkedHashSet<>();

  private final AtomicBoolean stirred = new AtomicBoolean();
  private Set<String> unasked = new HashSet<>();
  private volatile long allDue = System.nanoTime();

  void put(String id, Trail trail) {
    trails.put(id, trail);
    moving.addLast(id);
    unasked.add(id);
  }

  void remove(String id) {
    trails.remove(id);
    moving.remove(id);
    unasked.remove(id);
  }

  void clear() {
    trails.clear();
    moving.clear();
    unasked.clear();
  }

  /// Of those that are awaited.
  Map<String, Trail> trails(Collection<String> ids) {
    return ids.stream()
        .filter(trails::containsKey)
        .collect(toMap(id -> id, id -> requireNonNull(trails.get(id))));
  }

  /// A letter has come that may be any of these under a new id. The next look asks about them all,
  /// or it could pass for one that was never sent.
  void stir() {
    stirred.setRelease(true);
  }

  /// The next look asks about all that can have moved, rested or not.
  void hurry() {
    allDue = System.nanoTime();
  }

  /// Has `trace` ask about `also` and the letters that are due, and returns its answer.
  <T> T ask(Set<String> also, Function<Set<String>, T> trace) {
    if (stirred.getAndSet(false)) {
      moving.addAll(trails.keySet());
      hurry();
    }
    long began = System.nanoTime();
    boolean all = began - allDue >= 0;
    var due = new HashSet<>(all ? moving : unasked);
    moving.reversed().stream().limit(FEW).forEach(due::add);
    due.addAll(also);
    T answer = trace.apply(due);
    // An emptied set would still take as long to go through as when it was full.
    unasked = new HashSet<>();
    if (all) {
      allDue = began + (System.nanoTime() - began) * REST;
    }
    return answer;
  }

  void heard(String id, Trail trail, Proof proof) {
    if (proof.fate() == Proof.Fate.CONSUMED
        && proof.ticket().isEmpty()
        && trail.witnessed().isEmpty()) {
      moving.remove(id);
    } else {
      moving.add(id);
    }
  }
}
