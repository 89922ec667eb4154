package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Trail;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Money;
import dev.nixie.letter.Original;
import dev.nixie.letter.Totals;
import dev.nixie.payload.Diff;
import dev.nixie.payload.PayloadRules;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.source.Hold;
import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.Standing;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.time.Instant;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Makes a plan by judging every letter as it is now. It changes nothing.
public final class Planner {
  private static final int SAMPLES = 3;

  private final Request request;
  private final AuditReader log;
  private final List<Row> seen;
  private final IntArrayList going = new IntArrayList();
  private final List<Outcome> leftOut = new ArrayList<>();
  private final Map<String, Integer> hazards = new LinkedHashMap<>();
  private final Map<String, Integer> destinations = new TreeMap<>();
  private final Map<String, Integer> causes = new TreeMap<>();
  private final Map<String, String> whys = new HashMap<>();
  private final Set<String> twins = new HashSet<>();

  /// The ids that are going, of letters whose source keeps a strict order.
  private final Set<String> ordered = new HashSet<>();

  private final TrialPicks trial = new TrialPicks();
  private Totals amounts = Totals.NONE;

  private final Map<String, Diff> samples = new LinkedHashMap<>();
  private final Map<String, List<String>> cautions = new HashMap<>();
  private final Instant began = Instant.now();

  /// @param seen must not change afterwards: the plan refers to it
  public Planner(Request request, AuditReader log, List<Row> seen) {
    this.request =
        Math.min(seen.size(), request.extent().max()) > 1 || request.extent().idle() != null
            ? request.inBulk()
            : request;
    this.log = log;
    this.seen = seen;
  }

  /// Leaves out an id that was asked for by name but is not among the letters seen.
  public void missing(Origin origin, Collection<String> ids) {
    new Dossiers(origin, log)
        .read(
            ids,
            false,
            (_, dossiers) ->
                dossiers.forEach((id, now) -> {
                  String why =
                      now.standing().state().isOpen()
                          ? "It does not match the other filters."
                          : now.whereabouts();
                  leftOut.add(Outcome.refused(new LetterRef(origin.name(), id), why));
                }));
  }

  /// Judges the letters in the order seen, until the plan has as many as it may.
  ///
  /// @param wanted asked between batches; false abandons the plan
  public Plan plan(BooleanSupplier wanted) {
    int max = request.extent().max();
    int size = Math.clamp(2L * max, 200, Batch.SIZE);
    try (Stream<Runnable> entries =
        IntStream.iterate(0, from -> from < seen.size(), from -> from + size)
            .boxed()
            .gather(
                Gatherers.mapConcurrent(
                    max < size ? 1 : Batch.AT_ONCE, from -> judge(from, size, wanted)))
            .flatMap(List::stream)) {
      entries
          .takeWhile(entry -> {
            entry.run();
            return going.size() < max;
          })
          .forEach(_ -> {});
    }
    if (request.action().sends() && going.size() > Pace.FEW && !request.pace().allAtOnce()) {
      trial.moveToFront(going);
    }
    return new Plan(
        request, picked(), leftOut, amounts, destinations, hazards, causes, samples, began);
  }

  /// What each letter of a batch adds to the plan, in the order seen. Any thread may call it.
  private List<Runnable> judge(int from, int size, BooleanSupplier wanted) {
    if (!wanted.getAsBoolean()) {
      throw new CancellationException();
    }
    List<Row> rows = List.copyOf(seen.subList(from, Math.min(seen.size(), from + size)));
    var positions = new IdentityHashMap<Row, Integer>(rows.size());
    IntStream.range(0, rows.size()).forEach(i -> positions.put(rows.get(i), i));
    var entries = new Runnable[rows.size()];
    var diffs = new AtomicInteger(SAMPLES);
    Batch.judge(
        request,
        log,
        rows,
        false,
        (_, judged) ->
            judged.forEach(one -> {
              int at = requireNonNull(positions.get(one.row()));
              entries[at] = entry(from + at, one.row(), one.verdict(), diffs);
            }));
    return List.of(entries);
  }

  /// Verdicts come in any order, and count in the order seen. What waits for its turn holds no
  /// payload, so that a batch of large letters fits in memory.
  private Runnable entry(int position, Row row, Verdict verdict, AtomicInteger diffs) {
    return switch (verdict) {
      case Verdict.No(String why, String cause, boolean _) ->
          () -> {
            leftOut.add(Outcome.refused(row.ref(), whys.computeIfAbsent(why, same -> same)));
            if (!cause.isEmpty()) {
              causes.merge(cause, 1, Integer::sum);
            }
          };
      case Verdict.Go(Hold.Change change, Standing _, Trail _, List<String> found) -> {
        PayloadRules rules = row.origin().rules();
        Bytes edited = change.payload();
        Money amount = edited == null ? row.amount() : rules.money(rules.amountIn(edited));
        Diff sample =
            edited != null && diffs.getAndDecrement() > 0
                ? rules.diff(change.letter().payload(), edited, request.isBulk() ? 0 : 2)
                : Diff.NONE;
        String twin = request.action().sends() ? change.letter().envelope().twin() : "";
        String route = request.action().sends() ? change.letter().envelope().route() : "";
        String place = route.isEmpty() ? "In " + row.origin().name() + "." : "To " + route + ".";
        Original original = request.action().sends() ? change.letter().envelope().original() : null;
        boolean keepsOrder = original != null;
        List<String> ahead = original == null ? List.of() : original.ahead();
        yield () -> {
          if (!ordered.containsAll(ahead)) {
            if (request.extent().oversight() == Request.Oversight.NONE) {
              leftOut.add(Outcome.refused(row.ref(), Plan.OVERTAKES + " That needs a person."));
              return;
            }
            hazards.merge(Plan.OVERTAKES, 1, Integer::sum);
          }
          if (keepsOrder) {
            ordered.add(row.letter().id());
          }
          destinations.merge(place, 1, Integer::sum);
          if (!sample.lines().isEmpty() && samples.size() < SAMPLES) {
            samples.put(row.letter().title(), sample);
          }
          if (!twin.isEmpty() && !twins.add(twin)) {
            hazards.merge(Twins.SENT_ONCE, 1, Integer::sum);
          }
          trial.offer(row, going.size());
          going.add(position);
          cautions
              .computeIfAbsent(row.origin().name(), _ -> cautions(row.origin()))
              .forEach(hazard -> hazards.merge(hazard, 1, Integer::sum));
          amounts = amounts.plus(amount);
          found.forEach(hazard -> hazards.merge(hazard, 1, Integer::sum));
        };
      }
    };
  }

  /// What holds for all of a source's letters, and would only nag where there is one.
  private List<String> cautions(Origin origin) {
    Set<Source.Trait> traits = origin.source().traits();
    var said = new ArrayList<String>();
    if (seen.size() > 1
        && request.action().sends()
        && !traits.contains(Source.Trait.RECEIPTS)
        && origin.witness() == null) {
      said.add(Plan.MAY_REPEAT);
    }
    if (seen.size() > 1
        && (request.action().sends() || request.action().closes())
        && traits.contains(Source.Trait.REVIVES_ITSELF)) {
      said.add(Plan.OWN_REVIVER);
    }
    return said;
  }

  private List<Row> picked() {
    return new AbstractList<>() {
      @Override
      public Row get(int index) {
        return seen.get(going.getInt(index));
      }

      @Override
      public int size() {
        return going.size();
      }
    };
  }
}
