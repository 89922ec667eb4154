package dev.nixie.recovery;

import dev.nixie.recovery.pace.Pacer;
import dev.nixie.triage.Row;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;

/// Chooses a trial that is spread over the kinds and reasons in a plan, the oldest of each.
final class TrialPicks {
  private record Sort(String source, String kind, String reason) {}

  /// More sorts than this could not all be tried anyway.
  private static final int MAX_SORTS = 1_000;

  private final IntSet keys = new IntOpenHashSet();
  private final Map<Sort, IntList> oldest = new LinkedHashMap<>();

  /// @param place in the plan, oldest first
  void offer(Row row, int place) {
    // It must not overtake an older letter with its key.
    if (!row.facts().key().isEmpty() && !keys.add(row.facts().key().hashCode())) {
      return;
    }
    var sort = new Sort(row.origin().name(), row.facts().kind(), row.facts().reason());
    IntList places =
        oldest.size() < MAX_SORTS
            ? oldest.computeIfAbsent(sort, _ -> new IntArrayList())
            : oldest.get(sort);
    if (places != null && places.size() < Pacer.TRIAL) {
      places.add(place);
    }
  }

  /// The rest keep their order.
  void moveToFront(IntList plan) {
    var kinds = new HashSet<String>();
    var ordered = new ArrayList<IntList>();
    // A kind that has not been tried comes before another reason for one that has.
    oldest.forEach((sort, places) -> {
      if (kinds.add(sort.source() + "/" + sort.kind())) {
        ordered.add(kinds.size() - 1, places);
      } else {
        ordered.add(places);
      }
    });
    int[] picks =
        IntStream.range(0, Pacer.TRIAL)
            .flatMap(round ->
                ordered.stream()
                    .filter(places -> places.size() > round)
                    .mapToInt(places -> places.getInt(round)))
            .limit(Pacer.TRIAL)
            .sorted()
            .toArray();
    for (int i = 0; i < picks.length; i++) {
      plan.add(i, plan.removeInt(picks[i]));
    }
  }
}
