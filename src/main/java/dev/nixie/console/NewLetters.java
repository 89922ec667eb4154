package dev.nixie.console;

import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Arrivals;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/// Finds the letters that come into a run's selection while it runs. Only one that Nixie has never
/// touched is new, so a letter that the run has sent is never taken again, under any id.
final class NewLetters implements Arrivals {
  /// It rests this many times as long as a look takes, within the idle time.
  private static final int REST = 50;

  private static final Duration LEAST_REST = Duration.ofMillis(200);

  private final Console console;
  private final Request request;
  private final Selection selection;
  private final Duration idle;
  private final Set<LetterRef> known = new HashSet<>();

  NewLetters(Console console, Plan plan, Selection selection, Duration idle) {
    this.console = console;
    this.request = plan.request();
    this.selection = selection;
    this.idle = idle;
    plan.going().forEach(row -> known.add(row.ref()));
    plan.leftOut().forEach(outcome -> known.add(outcome.letter()));
  }

  @Override
  public Optional<Plan> next(int max, Predicate<Duration> rest) {
    Instant deadline = Instant.now().plus(idle);
    var seen = new ArrayList<Row>();
    while (true) {
      Instant began = Instant.now();
      int before = seen.size();
      console.readAll(selection).sorted(Sort.OLDEST_FIRST).stream()
          .filter(row ->
              row.standing().turn() == 0 && row.standing().allDeaths() == 0 && known.add(row.ref()))
          .forEach(seen::add);
      Plan plan =
          seen.size() == before
              ? null
              : console.plan(request.withExtent(max, idle), List.copyOf(seen), () -> true);
      if (plan != null && !plan.going().isEmpty()) {
        return Optional.of(plan);
      }
      Instant now = Instant.now();
      Duration wanted =
          Collections.max(List.of(LEAST_REST, Duration.between(began, now).multipliedBy(REST)));
      if (began.isAfter(deadline)
          || rest.test(
              Collections.min(
                  List.of(wanted, idle.dividedBy(4), Duration.between(now, deadline))))) {
        return Optional.empty();
      }
    }
  }
}
