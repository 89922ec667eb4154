package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.FourEyes;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Follower;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.recovery.pace.Pacer;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// How a run comes into this process's hands: as a new plan, or as one that is carried on.
///
/// @param rows the letters still to go, in order
/// @param judged when a plan judged them
/// @param held why it may not go without a second login's approval; or nothing
/// @param before what became of the letters that went earlier
record Start(
    Lease lease,
    Request request,
    List<Row> rows,
    Instant judged,
    Tally before,
    Pacer pacer,
    String held) {
  static Start of(Plan plan, AuditLog log, Follower follower) {
    FrozenPlan.Frozen frozen = FrozenPlan.freeze(plan, true);
    Request request = plan.request();
    FourEyes.Rule rule = log.fourEyes().rule();
    Lease lease;
    try {
      lease =
          log.runs().open(Line.PLAN, frozen.body(), request.pace().toJson(), null, frozen.copies());
    } catch (Problem e) {
      throw new Problem(Problem.describe(e) + " Nothing was changed.", e);
    }
    return new Start(
        lease,
        request,
        plan.going(),
        plan.made(),
        new Tally(plan.going().size(), 0, 0, 0, 0, 0),
        new Pacer(frozen.origins(), request.action().sends(), follower),
        rule.binds(plan.going().size(), plan.amounts())
            ? rule
                + " Another operator gives it with `nixie runs approve "
                + lease.run()
                + "`, or in the Runs tab."
            : "");
  }

  /// Takes the lease before it reads what has been sent, so that no batch can land in between.
  ///
  /// @param known the sources of this profile
  static Start of(
      RunRecord run,
      String note,
      Pace newPace,
      List<Origin> known,
      AuditLog log,
      Follower follower) {
    if (run.isHeld() && log.runs().events(run.id(), 0).stream().noneMatch(Line::isClearance)) {
      throw new Problem(run.last().body().note() + " Nothing was changed.");
    }
    var plan = new FrozenPlan(log, run);
    Map<String, Origin> origins = origins(run, plan, known);
    boolean goAhead = run.state() == RunState.WAITING;
    Pace was = Pace.parse(run.pace());
    Pace pace = newPace.withGoAhead(goAhead || (was.goAhead() && run.state() != RunState.HALTED));
    String action =
        goAhead ? Line.GO_AHEAD : run.state() == RunState.RUNNING ? Line.TAKE_OVER : Line.RESUME;
    Lease lease =
        log.runs()
            .steer(
                action,
                Steering.body(run, note, pace),
                run.lease(),
                RunState.RUNNING,
                pace.toJson());
    var ledger = new Ledger(log.runs(), run.id());
    ledger.catchUp();
    Request request = plan.request(pace);
    var pacer = new Pacer(List.copyOf(origins.values()), request.action().sends(), follower);
    if (request.action().sends()) {
      adopt(ledger, origins, pacer);
    }
    if (goAhead) {
      pacer.release();
    }
    Tally all = ledger.tally(run);
    return new Start(
        lease,
        request,
        rest(plan, ledger, origins),
        Instant.EPOCH,
        new Tally(all.total(), all.confirmed(), all.waiting(), all.diedAgain(), all.inDoubt(), 0),
        pacer,
        "");
  }

  private static Map<String, Origin> origins(RunRecord run, FrozenPlan plan, List<Origin> known) {
    Set<String> needed = plan.going.stream().map(FrozenPlan.Seen::identity).collect(toSet());
    var origins = new HashMap<String, Origin>();
    known.forEach(origin -> origins.putIfAbsent(origin.source().identity(), origin));
    origins.keySet().retainAll(needed);
    if (origins.size() < needed.size()) {
      throw new Problem(
          "Run %d is for %s, which this profile does not reach. Nothing was changed."
              .formatted(run.id(), run.first().body().source()));
    }
    return origins;
  }

  private static void adopt(Ledger ledger, Map<String, Origin> origins, Pacer pacer) {
    long halt = ledger.lastHalt();
    ledger.letters.forEach((key, mark) -> {
      State state =
          switch (mark.stage()) {
            case CONFIRMED -> State.CONFIRMED;
            case DIED -> State.DIED_AGAIN;
            case DONE -> State.SENT;
            case INTENT, NOT_SENT -> null;
          };
      if (state != null) {
        pacer.adopt(
            requireNonNull(origins.get(key.identity())), key.id(), state, mark.seq() > halt);
      }
    });
  }

  /// A letter in doubt is never among them. One that is known not to have been sent is.
  private static List<Row> rest(FrozenPlan plan, Ledger ledger, Map<String, Origin> origins) {
    var rows = new ArrayList<Row>();
    for (FrozenPlan.Seen seen : plan.going) {
      Ledger.Mark mark = ledger.letters.get(new Ledger.Key(seen.identity(), seen.id()));
      if (mark == null || mark.stage() == Ledger.Stage.NOT_SENT) {
        rows.add(
            seen.in(
                requireNonNull(origins.get(seen.identity())),
                mark == null ? seen.turn() : mark.turn()));
      }
    }
    return rows;
  }
}
