package dev.nixie.recovery;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Lease;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;
import java.util.List;
import java.util.Map;

/// What any operator can do to a run, whoever holds it. Its holder's next batch sees the change.
public final class Steering {
  private final AuditLog log;

  public Steering(AuditLog log) {
    this.log = log;
  }

  public void pause(long id, String note) {
    RunRecord run = ofLetters(id);
    if (run.state() != RunState.RUNNING) {
      throw new Problem("Run " + id + " is " + run.label() + " already.");
    }
    log.runs().steer(Line.PAUSE, body(run, note), run.lease(), RunState.PAUSED, null);
  }

  /// Its other letters stay as they are, for good.
  public void stop(long id, String note) {
    RunRecord run = open(id);
    log.runs().steer(Line.STOP, body(run, note), run.lease(), RunState.STOPPED, null);
  }

  public void pace(long id, Pace pace, String note) {
    RunRecord run = ofLetters(id);
    Pace kept = pace.withGoAhead(Pace.parse(run.pace()).goAhead());
    log.runs().steer(Line.PACE, body(run, note, kept), run.lease(), null, kept.toJson());
  }

  /// Ends the trial of a run that someone holds.
  public void goAhead(long id, String note) {
    RunRecord run = ofLetters(id);
    log.runs()
        .steer(
            Line.GO_AHEAD,
            body(run, note),
            run.lease(),
            null,
            Pace.parse(run.pace()).withGoAhead(true).toJson());
  }

  /// Approves exactly the letters that its plan has now.
  public void approve(long id, String note) {
    RunRecord run = open(id);
    log.fourEyes()
        .approve(
            body(run, note).with(Map.of("plan", run.first().body().about(Body.COPY))),
            id,
            new FrozenPlan(log, run).going.stream().map(FrozenPlan.Seen::id).toList());
  }

  /// Lets it go with no approval. That stands out in the review.
  public void override(long id, String note) {
    if (note.isBlank()) {
      throw new Problem("An override needs a note: say why nobody could approve it.");
    }
    log.append(Line.OVERRIDE, body(open(id), note), Lease.of(id), List.of(), List.of());
  }

  /// The run, unless it is over.
  public RunRecord open(long id) {
    log.access().requireWrite();
    RunRecord run = log.runs().get(id);
    if (run.state().isOver()) {
      throw new Problem("Run " + id + " is " + run.label() + ", so nothing was changed.");
    }
    return run;
  }

  private RunRecord ofLetters(long id) {
    RunRecord run = open(id);
    if (run.isAutopilot()) {
      throw new Problem("Run " + id + " is an autopilot. Stop it, or contain it.");
    }
    return run;
  }

  static Body body(RunRecord run, String note, Pace pace) {
    return body(run, "")
        .saying(note.strip(), "", List.of(), pace.allAtOnce())
        .with(
            pace.allAtOnce() && pace.rate().isEmpty()
                ? Map.of()
                : Map.of(Line.SUMMARY, pace.label()));
  }

  static Body body(RunRecord run, String note) {
    return Body.here(run.first().body().source(), run.first().body().identity()).noting(note);
  }
}
