package dev.nixie.recovery;

import dev.nixie.audit.Line;
import dev.nixie.audit.RunBook;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What the log says about each letter of one run. It reads only what is new.
public final class Ledger {
  /// The chart needs no more points than it has pixels.
  private static final int MAX_POINTS = 1_000;

  private static final List<String> DECISIONS =
      Stream.of(Action.values()).map(Words::name).toList();

  /// How many letters had got how far, at one moment.
  public record Point(Instant at, int sent, int confirmed, int diedAgain) {}

  /// Where a letter that the run has acted on stands.
  enum Stage {
    INTENT,
    DONE,
    CONFIRMED,
    DIED,
    NOT_SENT
  }

  /// A letter, by its source's identity.
  record Key(String identity, String id) {}

  /// @param seq of the entry that acted on it
  record Mark(Stage stage, int turn, long seq) {}

  /// In the order acted on.
  final SequencedMap<Key, Mark> letters = new LinkedHashMap<>();

  private final RunBook book;
  private final long run;
  private final Map<Stage, Integer> counts = new EnumMap<>(Stage.class);
  private final List<Line> events = new ArrayList<>();
  private final List<Point> points = new ArrayList<>();
  private long stepCursor;
  private int total;

  public Ledger(RunBook book, long run) {
    this.book = book;
    this.run = run;
    this.stepCursor = run;
  }

  /// Steps are read before events, so that no letter is counted before it is in the total.
  public synchronized void catchUp() {
    book.steps(run, stepCursor, this::take);
    for (Line event : book.events(run, events.isEmpty() ? 0 : events.getLast().seq())) {
      events.add(event);
      total += FrozenPlan.count(event);
    }
  }

  /// An intent of a live run is on its way, and is in doubt only once nobody answers for it.
  public synchronized Tally tally(RunRecord record) {
    int intents = count(Stage.INTENT);
    int acted = letters.size() - count(Stage.NOT_SENT);
    return new Tally(
        total,
        count(Stage.CONFIRMED),
        count(Stage.DONE) + (record.isLive() ? intents : 0),
        count(Stage.DIED),
        record.isLive() ? 0 : intents,
        Math.min(Gauge.parse(record.progress()).refused(), total - acted));
  }

  public synchronized List<Point> points() {
    return List.copyOf(points);
  }

  /// Its entries that are about no letter, oldest first.
  public synchronized List<Line> events() {
    return List.copyOf(events);
  }

  /// The entry of its last halt, or 0.
  synchronized long lastHalt() {
    return events.stream()
        .filter(line -> line.action().equals(Line.HALT))
        .mapToLong(Line::seq)
        .max()
        .orElse(0);
  }

  private void take(RunBook.Step step) {
    stepCursor = step.seq();
    var key = new Key(step.identity(), step.letter());
    Mark was = letters.get(key);
    boolean decided = step.own() && DECISIONS.contains(step.action());
    if (!decided && (was == null || !(step.own() || was.stage() == Stage.INTENT))) {
      return;
    }
    Stage stage = stage(step, decided);
    letters.put(key, new Mark(stage, step.turn(), was == null || decided ? step.seq() : was.seq()));
    counts.merge(stage, 1, Integer::sum);
    if (was != null) {
      counts.merge(was.stage(), -1, Integer::sum);
    }
    plot(step.at());
  }

  private static Stage stage(RunBook.Step step, boolean decided) {
    if (step.state() == Stored.INTENT || decided) {
      return step.state() == Stored.INTENT ? Stage.INTENT : Stage.DONE;
    }
    return switch (step.state()) {
      case CONFIRMED -> Stage.CONFIRMED;
      case SENT -> Stage.DONE;
      case RETURNED -> step.action().equals(Line.PUT_BACK) ? Stage.DONE : Stage.DIED;
      default -> step.action().equals(Line.DIED_AGAIN) ? Stage.DIED : Stage.NOT_SENT;
    };
  }

  private void plot(Instant at) {
    if (!points.isEmpty() && points.getLast().at().equals(at)) {
      points.removeLast();
    } else if (points.size() >= MAX_POINTS) {
      List<Point> thinned =
          IntStream.range(0, MAX_POINTS / 2).mapToObj(i -> points.get(2 * i + 1)).toList();
      points.clear();
      points.addAll(thinned);
    }
    points.add(
        new Point(
            at, letters.size() - count(Stage.NOT_SENT), count(Stage.CONFIRMED), count(Stage.DIED)));
  }

  private int count(Stage stage) {
    return counts.getOrDefault(stage, 0);
  }
}
