package dev.nixie.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.groupingBy;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.Stored;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.FrozenPlan;
import dev.nixie.recovery.Ledger;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.Steering;
import dev.nixie.recovery.Waits;
import dev.nixie.recovery.pace.Follower;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;

/// The use cases of runs that are in the log, whoever began them.
public final class RunDesk {
  private static final int LISTED = 50;
  private static final int LEDGERS_KEPT = 3;

  private final Console console;
  private final AuditLog log;
  private final Follower follower;
  private final SequencedMap<Long, Ledger> ledgers = new LinkedHashMap<>();

  RunDesk(Console console, AuditLog log, Follower follower) {
    this.console = console;
    this.log = log;
    this.follower = follower;
  }

  public Steering steering() {
    return new Steering(log);
  }

  /// Every run that is not over, and the newest of the others. Newest first.
  public List<RunRecord> list() {
    log.access().requireRead();
    return log.runs().latest(LISTED);
  }

  public RunRecord get(long id) {
    log.access().requireRead();
    return log.runs().get(id);
  }

  public RunView view(RunRecord run) {
    Ledger ledger = ledger(run.id());
    ledger.catchUp();
    return new RunView(
        run,
        ledger.tally(run),
        Gauge.parse(run.progress()),
        ledger.points(),
        ledger.events(),
        upstream(run));
  }

  private String upstream(RunRecord run) {
    return run.isAutopilot() || !FrozenPlan.action(run.first()).sends()
        ? ""
        : console.queues().upstream(run.first().body().identity());
  }

  /// The letters that its plan left out, by cause. The commonest comes first.
  public SequencedMap<String, List<LetterRef>> leftOut(RunRecord run) {
    return commonestFirst(new FrozenPlan(log, run).leftOut());
  }

  /// Its letters that died again, by the reason that they then had and under their new ids. The
  /// commonest reason comes first.
  public SequencedMap<String, List<LetterRef>> deaths(long run) {
    var reasons = new LinkedHashMap<LetterRef, String>();
    for (Line line : log.reader().ofRun(run, Line.DIED_AGAIN)) {
      Item item = requireNonNull(line.item());
      reasons.remove(new LetterRef(line.body().source(), item.detail().trail().earlier()));
      reasons.put(
          new LetterRef(line.body().source(), item.letter()),
          item.state() == Stored.OPEN
              ? console.mask().text(item.detail().facts().reasonOrNone())
              : "under a new id, which somebody had already acted on");
    }
    return commonestFirst(reasons.keySet().stream().collect(groupingBy(reasons::get)));
  }

  /// The run, once it is free to be carried on. One whose holder has only just gone quiet is
  /// watched until it either speaks or counts as silent.
  public RunRecord awaitFree(long id, Consumer<String> waiting) {
    RunRecord run = steering().open(id);
    if (run.isAutopilot()) {
      throw new Problem("Run " + id + " is an autopilot. Start a new one with `nixie autopilot`.");
    } else if (run.isLive()) {
      waiting.accept(
          "Run %d was last heard from %s %s ago. Waiting to see whether it has gone silent."
              .formatted(id, run.holder(), Times.span(run.quiet())));
    }
    while (run.isLive()) {
      Duration quiet = run.quiet();
      Waits.on(new CountDownLatch(1), Duration.ofMillis(250));
      run = steering().open(id);
      if (run.isLive() && run.quiet().compareTo(quiet) < 0) {
        throw new Problem(
            "Run %d is alive, in the hands of %s. Pause it first to take it over."
                .formatted(id, run.holder()));
      }
    }
    return run;
  }

  /// Carries a run on from here. For one that waits, this is the go-ahead. Nothing happens until it
  /// is executed.
  ///
  /// @param pace in place of the one that it had
  public Run resume(RunRecord run, String note, Pace pace, Consumer<Outcome> listener) {
    log.access().requireWrite();
    return Run.resuming(run, note, pace, console.follow(), log, follower, listener);
  }

  private static SequencedMap<String, List<LetterRef>> commonestFirst(
      Map<String, List<LetterRef>> causes) {
    var sorted = new LinkedHashMap<String, List<LetterRef>>();
    causes.entrySet().stream()
        .sorted(Comparator.comparingInt(cause -> -cause.getValue().size()))
        .forEach(cause -> sorted.put(cause.getKey(), cause.getValue()));
    return sorted;
  }

  private synchronized Ledger ledger(long run) {
    Ledger ledger = requireNonNullElseGet(ledgers.get(run), () -> new Ledger(log.runs(), run));
    ledgers.putLast(run, ledger);
    if (ledgers.size() > LEDGERS_KEPT) {
      ledgers.pollFirstEntry();
    }
    return ledger;
  }
}
