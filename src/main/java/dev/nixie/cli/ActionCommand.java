package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Plans an action, shows the plan, asks, and runs it.
abstract class ActionCommand extends ConsoleCommand {
  private static final int CAUSES_SHOWN = 8;

  @Mixin SelectionOptions options;

  @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
  String note = "";

  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask first.")
  boolean yes;

  /// Without the note, which this class adds.
  abstract Request request();

  /// The states meant when the selection names none.
  Set<State> usualStates() {
    return State.UNHANDLED;
  }

  @Override
  void validate() {
    if (!options.isDeliberate()) {
      throw usage("Say which letters: give --id, a filter such as --reason, or --all.");
    }
  }

  @Override
  final int run(Console console) {
    Request request = request().withNote(note);
    request
        .incomplete()
        .ifPresent(
            missing -> {
              throw usage(missing + (note.isBlank() ? " Add --note TEXT." : ""));
            });
    Plan plan = console.plan(request, options.selection(usualStates()));
    if (plan.going().isEmpty() && plan.leftOut().isEmpty()) {
      terminal().note("No letter matches, so nothing was changed.");
      return Exit.DONE;
    }
    describe(console, plan);
    if (!yes && !plan.going().isEmpty() && !isConfirmed(console, plan)) {
      if (cli().json) {
        plan.leftOut().forEach(this::print);
        String why = "It was not confirmed.";
        plan.going().forEach(row -> print(new Outcome(row.ref(), Outcome.Kind.REFUSED, why)));
      }
      terminal().sayUnconfirmed();
      return Exit.PARTIAL;
    }
    Report report = console.run(plan, this::print).execute();
    terminal().note((report.failure() + " " + report.sentence()).strip());
    if (report.done() > 0 && report.action().sends()) {
      terminal()
          .note("Sent is not recovered: `nixie list --state sent` shows what is still waiting.");
    }
    if (report.isAllDone() && report.failure().isEmpty()) {
      return Exit.DONE;
    }
    boolean failed = !report.failure().isEmpty() && report.done() + report.inDoubt() == 0;
    return failed ? Exit.FAILURE : Exit.PARTIAL;
  }

  private void describe(Console console, Plan plan) {
    Terminal terminal = terminal();
    if (!plan.going().isEmpty()) {
      String where = console.name() + (console.isProduction() ? " (PRODUCTION)" : "");
      terminal.note(Words.dotted(plan.title(), plan.amounts().toString(), where));
    }
    plan.destinations()
        .forEach(
            (route, count) -> terminal.note("  " + counted(plan, count) + "To " + route + "."));
    plan.sample().lines().forEach(line -> terminal.note("  " + line.text()));
    plan.hazards()
        .forEach((hazard, count) -> terminal.note("  ! " + counted(plan, count) + hazard));
    if (!plan.going().isEmpty() && !plan.leftOut().isEmpty()) {
      terminal.note("Left out: " + Words.letters(plan.leftOut().size()));
      plan.leftOutByCause().entrySet().stream()
          .limit(CAUSES_SHOWN)
          .forEach(
              cause ->
                  terminal.note("  " + Words.number(cause.getValue()) + " × " + cause.getKey()));
    }
    plan.causes()
        .forEach(
            (reason, count) ->
                terminal.note(
                    "If the cause is fixed, add --cause-fixed '%s' to include %s."
                        .formatted(reason.replace("'", "'\\''"), Words.letters(count))));
  }

  private static String counted(Plan plan, int count) {
    return count == plan.going().size() ? "" : Words.number(count) + " × ";
  }

  private boolean isConfirmed(Console console, Plan plan) {
    if (!terminal().canAsk()) {
      return false;
    } else if (console.needsCountTyped(plan)) {
      return plan.isCount(terminal().ask("Type the number of letters to go ahead: "));
    }
    return terminal().confirms();
  }

  private void print(Outcome outcome) {
    LetterRef letter = outcome.letter();
    if (cli().json) {
      terminal()
          .print(
              Terminal.object()
                  .put("source", letter.source())
                  .put("id", letter.id())
                  .put("outcome", Words.name(outcome.kind()))
                  .put("why", outcome.why()));
    } else {
      String kind = "%-8s".formatted(Words.name(outcome.kind()));
      terminal()
          .print(String.join("  ", kind, letter.source(), letter.id(), outcome.why()).strip());
    }
    // What has committed must be on record even if the process is killed next.
    terminal().flush();
  }
}
