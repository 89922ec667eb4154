package dev.nixie.recovery.pace;

import dev.nixie.source.Source;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/// Says what a run should do next: the trial, the limit, the rate and the halt. For one thread.
public final class Pacer {
  public static final int TRIAL = 5;

  /// With no outcome for this long, or the source's time to die if that is longer, a person is
  /// asked.
  private static final Duration PATIENCE = Duration.ofMinutes(15);

  /// Where only a person can end the trial, they are asked after this, so that early deaths halt it
  /// first.
  private static final Duration GLANCE = Duration.ofSeconds(3);

  /// A queue in order only delays live letters, and its consumers may commit just every 5 s.
  private static final Duration QUICK_IN_ORDER = Duration.ofSeconds(8);

  private static final Duration QUICK = Duration.ofSeconds(2);

  /// Looks that the next batch does not depend on rest this many times as long as they took.
  private static final int REST = 20;

  private static final long CHEAP = Duration.ofMillis(20).toNanos();

  /// What to do next.
  public sealed interface Next {
    record Send(int letters) implements Next {}

    record Rest(Duration time) implements Next {}

    record Halt(String why) implements Next {}

    /// Only a person can say whether to go on.
    record Ask(String why) implements Next {}
  }

  private final List<Origin> origins;
  private final boolean sends;
  private final Flights flights;
  private final Throttle throttle;
  private final Speed speed = new Speed();
  private final Optional<Long> timeToDie;
  private final boolean overtakes;

  private int sent;
  private int earlier;
  private int trial = TRIAL;
  private boolean inTrial = true;
  private boolean tried;
  private OptionalLong others = OptionalLong.empty();
  private long lastBatchAt = System.nanoTime();
  private int lastBatch;
  private long lastNews = lastBatchAt;
  private long backlogDue = lastBatchAt;
  private long backlogTook;
  private long sampleDue = lastBatchAt;

  /// @param sends whether the action sends letters. Any other is held by its rate alone
  public Pacer(List<Origin> origins, boolean sends, Follower follower) {
    this.origins = origins;
    this.sends = sends;
    this.flights = new Flights(follower);
    this.overtakes =
        origins.stream().anyMatch(one -> one.source().traits().contains(Source.Trait.OVERTAKES));
    this.throttle =
        new Throttle(
            origins.stream().mapToInt(one -> one.policy().outstanding()).min().orElse(1),
            overtakes ? QUICK : QUICK_IN_ORDER,
            lastBatchAt);
    List<Duration> times =
        origins.stream().flatMap(one -> Stream.ofNullable(one.policy().timeToDie())).toList();
    this.timeToDie =
        times.size() < origins.size()
            ? Optional.empty()
            : times.stream().map(Duration::toNanos).max(Long::compare);
  }

  /// Takes in a letter that the run sent before it was resumed, in the order sent.
  ///
  /// @param counts false for one from before the run last halted, which cannot halt it again
  public void adopt(Origin origin, String id, State state, boolean counts) {
    var flight = new Flights.Flight(origin, id, counts ? sent++ : --earlier, lastBatchAt);
    if (!flights.settle(flight, state)) {
      flights.add(flight, true);
    }
    inTrial &= sent <= Pace.FEW;
  }

  /// A person has said to go on, although these letters have no outcome.
  public void release() {
    flights.release();
  }

  /// Takes in the letters of a batch that were done.
  ///
  /// @param began when the batch did, by [System#nanoTime]
  public void sent(List<Row> rows, Pace pace, long began) {
    long now = System.nanoTime();
    if (sends) {
      rows.forEach(row ->
          flights.add(
              new Flights.Flight(row.origin(), row.letter().id(), sent++, now), !pace.allAtOnce()));
    }
    if (!inTrial) {
      speed.sent(rows.size(), now);
    }
    lastBatchAt = began;
    lastBatch = rows.size();
    lastNews = now;
  }

  /// Looks at what is outstanding, and decides.
  ///
  /// @param total how many letters the run has in all
  /// @param most how many a batch can hold
  public Next next(Pace pace, int total, int most) {
    if (pace.allAtOnce()) {
      flights.release();
    }
    if (sends && total > Pace.FEW) {
      look();
    }
    long now = System.nanoTime();
    judgeTrial(pace, total, now);
    Optional<String> halt = flights.deaths.verdict(tried ? trial : 0);
    if (halt.isPresent()) {
      return new Next.Halt(halt.get());
    }
    int room = room(pace, total, now);
    if (room <= 0) {
      return impatience(now)
          .<Next>map(Next.Ask::new)
          .orElse(
              new Next.Rest(
                  Duration.ofNanos(Math.clamp((now - lastNews) / 10, 3_000_000, 500_000_000))));
    }
    long early = lastBatchAt + (long) (lastBatch / pace.maxRate() * 1e9) - now;
    return early > 0
        ? new Next.Rest(Duration.ofNanos(Math.min(early, 500_000_000)))
        : new Next.Send(Math.min(room, (int) Math.clamp(pace.maxRate() / 5, 1, most)));
  }

  public int confirmed() {
    return flights.confirmed();
  }

  public int died() {
    return flights.died();
  }

  public Gauge gauge(Pace pace, Map<String, Integer> refusals) {
    int limit =
        !sends || pace.allAtOnce()
            ? 0
            : pace.outstanding() > 0 ? pace.outstanding() : throttle.limit();
    return new Gauge(
        tried ? trial : 0,
        tried && inTrial,
        limit,
        others.isPresent() && !pace.allAtOnce() ? others.getAsLong() + flights.outstanding() : -1,
        speed.perSecond(System.nanoTime()),
        new LinkedHashMap<>(refusals));
  }

  private void look() {
    long began = System.nanoTime();
    if (began - sampleDue >= 0 && sent + earlier != 0) {
      flights.sample();
      sampleDue = began + Math.max(100_000_000, (System.nanoTime() - began) * REST);
    }
    if (flights.outstanding() == 0 && !throttle.isCrowded()) {
      return;
    }
    boolean blind = backlogTook > 0 && others.isEmpty();
    long asked = System.nanoTime();
    Flights.Freed freed = flights.look(blind, asked);
    if (asked - backlogDue >= 0 || (overtakes && freed.count() > 0 && backlogTook < CHEAP)) {
      readBacklog();
    }
    if (freed.count() > 0) {
      lastNews = System.nanoTime();
      if (!inTrial && (!blind || canConfirm())) {
        throttle.freed(freed, asked);
      }
    }
  }

  private void readBacklog() {
    long began = System.nanoTime();
    others = flights.backlog();
    backlogTook = Math.max(1, System.nanoTime() - began);
    backlogDue = began + backlogTook * REST;
    throttle.sawLive(overtakes ? others.orElse(0) : 0);
  }

  /// A run that began with a few letters and has grown takes those for its trial.
  private void judgeTrial(Pace pace, int total, long now) {
    boolean needed = sends && !pace.allAtOnce();
    tried |= needed && total > Pace.FEW;
    if (inTrial && tried) {
      trial = Math.max(TRIAL, sent);
    }
    if (inTrial
        && (!needed
            || pace.goAhead()
            || (tried && Deaths.isEnough(flights.survivors(trial, timeToDie, now), trial)))) {
      inTrial = false;
      throttle.beginLap(now);
    }
  }

  private int room(Pace pace, int total, long now) {
    if (!sends || pace.allAtOnce() || (total <= Pace.FEW && pace.outstanding() == 0)) {
      return Integer.MAX_VALUE;
    }
    int room = throttle.room(flights.outstanding(), pace.outstanding(), now);
    return inTrial && tried ? Math.min(room, trial - sent) : room;
  }

  private Optional<String> impatience(long now) {
    long patience = Math.max(PATIENCE.toNanos(), timeToDie.orElse(0L));
    boolean trying = inTrial && tried;
    if (trying && !canConfirm() && timeToDie.isEmpty() && now - lastBatchAt > GLANCE.toNanos()) {
      return Optional.of(
          "The trial of "
              + trial
              + " is sent, but nothing can confirm it. Check that those letters were applied, or give the source a `confirm` check or a `time-to-die`.");
    } else if (now - lastNews > (trying && canConfirm() ? timeToDie.orElse(patience) : patience)) {
      return Optional.of(
          "No letter has had an outcome for "
              + Times.span(Duration.ofNanos(now - lastNews))
              + ". Check that the service is running.");
    }
    return Optional.empty();
  }

  public boolean canConfirm() {
    return origins.stream().allMatch(Origin::canConfirm);
  }
}
