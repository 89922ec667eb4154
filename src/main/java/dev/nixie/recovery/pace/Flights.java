package dev.nixie.recovery.pace;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The letters that a run has sent, and whose outcome it does not know. Times are in nanoseconds.
final class Flights {
  /// Where nothing shows how far the service has got, a letter counts as outstanding this long.
  private static final long BLIND = Duration.ofSeconds(1).toNanos();

  /// Letters that are no longer outstanding are looked at this many at a time.
  private static final int SAMPLE = 250;

  /// One letter on its way.
  ///
  /// @param place in the order sent; negative for one from before the run last halted
  record Flight(Origin origin, String id, int place, long sentAt) {}

  /// What one look found among the outstanding letters.
  ///
  /// @param shortest the least time that one of those freed was outstanding, and `longest` the most
  /// @param lastDied whether the newest of them died again
  record Freed(int count, long shortest, long longest, boolean lastDied) {}

  final Deaths deaths = new Deaths();
  private final Follower follower;
  private final List<Flight> outstanding = new ArrayList<>();

  /// Those that hold nothing up, but may yet die.
  private final List<Flight> unproven = new ArrayList<>();

  /// For the first letters, when each left the service's queue without a proof.
  private final Map<Integer, Long> passedAt = new HashMap<>();

  private final Map<String, Flight> newest = new HashMap<>();
  private final BitSet confirmedPlaces = new BitSet();
  private int cursor;
  private int confirmed;
  private int died;

  Flights(Follower follower) {
    this.follower = follower;
  }

  void add(Flight flight, boolean counts) {
    (counts ? outstanding : unproven).add(flight);
    newest.put(flight.origin().name(), flight);
  }

  /// From now on, none of those sent so far holds anything up.
  void release() {
    unproven.addAll(outstanding);
    outstanding.clear();
  }

  int outstanding() {
    return outstanding.size();
  }

  int confirmed() {
    return confirmed;
  }

  int died() {
    return died;
  }

  /// How many of the first letters are confirmed, or have outlived their time to die where nothing
  /// can confirm.
  int survivors(int first, Optional<Long> timeToDie, long now) {
    return (int)
        IntStream.range(0, first)
            .filter(place ->
                confirmedPlaces.get(place)
                    || (passedAt.containsKey(place)
                        && now - passedAt.get(place) >= timeToDie.orElse(Long.MAX_VALUE)))
            .count();
  }

  /// How many other letters wait where the outstanding ones went. Empty where that is not known.
  OptionalLong backlog() {
    List<Flight> recent = Stream.concat(outstanding.stream(), newest.values().stream()).toList();
    long others = 0;
    for (Map.Entry<Origin, Set<String>> ids : byOrigin(recent).entrySet()) {
      OptionalLong known = follower.backlog(ids.getKey(), ids.getValue());
      if (known.isEmpty()) {
        return known;
      }
      others += known.getAsLong();
    }
    return OptionalLong.of(others);
  }

  /// @param blind whether nothing shows how far the service has got
  Freed look(boolean blind, long now) {
    Function<Flight, State> states = states(outstanding);
    var still = new ArrayList<Flight>();
    var freed = new Freed(0, Long.MAX_VALUE, 0, false);
    for (Flight flight : outstanding) {
      State state = states.apply(flight);
      long age = now - flight.sentAt();
      boolean ended = settle(flight, state);
      if (!ended && !hasPassed(flight, state, blind, age)) {
        still.add(flight);
        continue;
      } else if (!ended) {
        unproven.add(flight);
        if (flight.place() < Pace.FEW && !flight.origin().canConfirm()) {
          passedAt.put(flight.place(), now);
        }
      }
      freed =
          new Freed(
              freed.count + 1,
              Math.min(freed.shortest, age),
              Math.max(freed.longest, age),
              ended && state != State.CONFIRMED);
    }
    outstanding.clear();
    outstanding.addAll(still);
    return freed;
  }

  /// Looks at the oldest of the unproven letters, and at a stretch that moves on with each call.
  void sample() {
    int size = unproven.size();
    cursor = cursor + SAMPLE < size ? cursor + SAMPLE : 0;
    var some = new LinkedHashSet<>(unproven.subList(0, Math.min(size, SAMPLE)));
    some.addAll(unproven.subList(cursor, Math.min(size, cursor + SAMPLE)));
    Function<Flight, State> states = states(some);
    Set<Integer> ended = new HashSet<>();
    some.stream()
        .filter(flight -> settle(flight, states.apply(flight)))
        .forEach(flight -> ended.add(flight.place()));
    if (!ended.isEmpty()) {
      unproven.removeIf(flight -> ended.contains(flight.place()));
    }
  }

  /// Counts an outcome, and returns whether this state is one. A letter that anyone could act on
  /// again must have died.
  boolean settle(Flight flight, State state) {
    switch (state) {
      case SENT, CONSUMED, QUIET, IN_DOUBT -> {
        return false;
      }
      case CONFIRMED -> {
        confirmed++;
        if (flight.place() >= 0) {
          confirmedPlaces.set(flight.place());
        }
      }
      default -> {
        died++;
        passedAt.remove(flight.place());
        if (flight.place() >= 0) {
          deaths.add(flight.place());
        }
      }
    }
    return true;
  }

  /// Whether the service is through with it, although nothing proves the outcome.
  private static boolean hasPassed(Flight flight, State state, boolean blind, long age) {
    Origin origin = flight.origin();
    Duration timeToDie = origin.policy().timeToDie();
    if (blind && !origin.canConfirm()) {
      return age >= BLIND;
    } else if (state == State.CONSUMED) {
      return !origin.canConfirm() || (timeToDie != null && age >= timeToDie.toNanos());
    }
    // A copy is also quiet while its destination cannot be asked, and a row while its mapping
    // cannot say that it waits. A queue can never say more of a message than that.
    return state == State.QUIET
        && !blind
        && (!origin.source().traits().contains(Source.Trait.COPIES)
            || origin.source().browser().isPresent());
  }

  private Function<Flight, State> states(Collection<Flight> flights) {
    var states = new HashMap<String, Map<String, State>>();
    byOrigin(flights)
        .forEach((origin, ids) -> states.put(origin.name(), follower.states(origin, ids)));
    return flight ->
        requireNonNull(states.get(flight.origin().name())).getOrDefault(flight.id(), State.SENT);
  }

  private static Map<Origin, Set<String>> byOrigin(Collection<Flight> flights) {
    return flights.stream()
        .collect(groupingBy(Flight::origin, IdentityHashMap::new, mapping(Flight::id, toSet())));
  }
}
