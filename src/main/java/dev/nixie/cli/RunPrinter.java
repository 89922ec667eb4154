package dev.nixie.cli;

import dev.nixie.audit.RunRecord;
import dev.nixie.audit.RunState;
import dev.nixie.console.Console;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Run;
import dev.nixie.recovery.Tally;
import dev.nixie.recovery.pace.Gauge;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// Carries a run out in the terminal: a line for each letter, its progress, and how it ended.
final class RunPrinter {
  private static final int BAR = 20;
  private static final int CAUSES = 5;

  /// How often progress is drawn on a terminal, and written to a file.
  private static final Duration REDRAW = Duration.ofMillis(100);

  private static final Duration REPEAT = Duration.ofSeconds(10);

  private final Terminal terminal;
  private final boolean json;
  private Instant due = Instant.EPOCH;

  RunPrinter(Terminal terminal, boolean json) {
    this.terminal = terminal;
    this.json = json;
  }

  /// Returns the exit code.
  ///
  /// @param asks whether to ask for a go-ahead that the run comes to need
  int execute(Console console, Run first, boolean asks) {
    boolean refusals = false;
    Report report = stretch(console, first);
    while (report.state() == RunState.WAITING && asks && terminal.confirms()) {
      refusals |= report.refused() + report.inDoubt() > 0;
      RunRecord run = console.runs().get(report.run());
      report =
          stretch(console, console.runs().resume(run, "", Pace.parse(run.pace()), this::print));
    }
    if (!canBeResumed(report) && report.done() > 0 && report.action().sends()) {
      terminal.note(
          "Sent is not recovered: `nixie runs show " + report.run() + "` has the outcomes.");
    }
    if (report.isAllDone() && !refusals) {
      return Exit.DONE;
    }
    return report.broken() && report.done() + report.inDoubt() == 0 ? Exit.FAILURE : Exit.PARTIAL;
  }

  /// `Died again: 5 × STORE.FAILURE`, for each cause.
  static Stream<String> counted(String heading, Map<String, List<LetterRef>> causes) {
    return causes.entrySet().stream()
        .map(cause ->
            heading + ": " + Words.number(cause.getValue().size()) + " × " + cause.getKey());
  }

  void print(Outcome outcome) {
    LetterRef letter = outcome.letter();
    String kind = Words.name(outcome.kind());
    if (json) {
      terminal.print(
          Terminal.object()
              .put("source", letter.source())
              .put("id", letter.id())
              .put("outcome", kind)
              .put("why", outcome.why()));
    } else {
      terminal.print(
          String.join(
                  "  ",
                  kind + " ".repeat(8 - kind.length()),
                  letter.source(),
                  letter.id(),
                  outcome.why())
              .strip());
    }
  }

  private static boolean canBeResumed(Report report) {
    return !report.state().isOver() && report.state() != RunState.RUNNING;
  }

  private Report stretch(Console console, Run run) {
    return Foreground.run(
        () -> {
          Report report = run.watchedBy(this::show).execute();
          // After Ctrl-C, the process ends as soon as this returns.
          terminal.note((report.failure() + " " + report.sentence()).strip());
          if (report.state() == RunState.HALTED) {
            counted("Died again", console.runs().deaths(report.run()))
                .limit(CAUSES)
                .forEach(terminal::note);
          }
          if (canBeResumed(report)) {
            terminal.note(
                "`nixie runs resume %d` %s, and `nixie runs stop %1$d` ends it."
                    .formatted(
                        report.run(),
                        report.state() == RunState.WAITING ? "is the go-ahead" : "carries it on"));
          }
          return report;
        },
        run::pause);
  }

  private void show(Run.Progress progress) {
    // What has committed must be on record even if the process is killed next.
    terminal.flush();
    Tally tally = progress.tally();
    if (tally.total() <= Pace.FEW || Instant.now().isBefore(due)) {
      return;
    }
    due = Instant.now().plus(terminal.canAsk() ? REDRAW : REPEAT);
    int full = (int) ((long) BAR * (tally.total() - tally.left()) / tally.total());
    Gauge gauge = progress.gauge();
    terminal.status(
        "Run %d [%s%s] %s"
            .formatted(
                progress.run(),
                "#".repeat(full),
                "-".repeat(BAR - full),
                Words.dotted(
                    tally.sentence(progress.action(), progress.confirms()),
                    gauge.inTrial() ? "trial of " + gauge.trial() : gauge.estimate(tally.left()))));
  }
}
