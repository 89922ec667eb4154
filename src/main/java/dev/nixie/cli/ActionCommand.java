package dev.nixie.cli;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Console;
import dev.nixie.console.Notice;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// Plans an action, shows the plan, asks, and runs it.
abstract class ActionCommand extends ConsoleCommand {
  private static final int CAUSES_SHOWN = 8;

  @Mixin SelectionOptions options;

  @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
  String note = "";

  @Mixin Consent consent = new Consent();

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
        .ifPresent(missing -> {
          throw usage(missing + (note.isBlank() ? " Add --note TEXT." : ""));
        });
    Selection selection = options.selection(console, usualStates());
    Plan plan = console.plan(request, selection);
    if (options.picksAllByAbsence(console.board(), selection)) {
      throw usage(
          "No letter has "
              + requireNonNull(selection.where()).field().name()
              + ", so --where picks every one. Check the field's name, or add --all.");
    }
    boolean whole = isAllRead(console, request, selection);
    int code = carryOut(console, plan, selection);
    // Staying for new arrivals can read what was out of reach at first.
    return code == Exit.DONE
            && !whole
            && (request.extent().idle() == null || !isAllRead(console, request, selection))
        ? Exit.PARTIAL
        : code;
  }

  /// Says so where a queue holds messages that the selection may have missed.
  private boolean isAllRead(Console console, Request request, Selection selection) {
    List<Notice> unread =
        selection.ids().isEmpty() && request.action() != Action.REOPEN
            ? console.notices(selection).stream().filter(Notice::hidesLetters).toList()
            : List.of();
    unread.forEach(notice -> terminal().note(notice.text()));
    return unread.isEmpty();
  }

  private int carryOut(Console console, Plan plan, Selection selection) {
    Request request = plan.request();
    boolean staying = request.extent().idle() != null;
    var printer = new RunPrinter(terminal(), cli().json);
    if (plan.going().isEmpty() && plan.leftOut().isEmpty() && !staying) {
      terminal()
          .note(
              ("No letter matches, so nothing was changed. "
                      + NearMiss.of(console.board(), selection))
                  .strip());
      return Exit.DONE;
    }
    describe(console, plan);
    if (!consent.yes && (staying || !plan.going().isEmpty()) && !isConfirmed(console, plan)) {
      if (cli().json) {
        plan.leftOut().forEach(printer::print);
        String why = "It was not confirmed.";
        plan.going()
            .forEach(row -> printer.print(new Outcome(row.ref(), Outcome.Kind.REFUSED, why)));
      }
      terminal().sayUnconfirmed();
      return Exit.PARTIAL;
    }
    int code = printer.execute(console, console.run(plan, selection, printer::print), !consent.yes);
    if (plan.going().isEmpty()) {
      offerCauses(plan);
    }
    return code;
  }

  private void describe(Console console, Plan plan) {
    Terminal terminal = terminal();
    if (!plan.going().isEmpty()) {
      String where = console.name() + (console.isProduction() ? " (PRODUCTION)" : "");
      terminal.note(Words.dotted(plan.title(), plan.amounts().toString(), where));
    }
    plan.destinations()
        .forEach((place, count) -> terminal.note("  " + counted(plan, count) + place));
    plan.samples()
        .forEach((title, diff) -> {
          if (plan.going().size() > 1) {
            terminal.note("  " + title);
          }
          diff.lines().forEach(line -> terminal.note("  " + line.text()));
        });
    if (!plan.method().isEmpty()) {
      terminal.note("  " + plan.method());
    }
    plan.hazards()
        .forEach((hazard, count) -> terminal.note("  ! " + counted(plan, count) + hazard));
    if (!plan.going().isEmpty() && !plan.leftOut().isEmpty()) {
      terminal.note("Left out: " + Words.letters(plan.leftOut().size()));
      plan.leftOutByCause().entrySet().stream()
          .limit(CAUSES_SHOWN)
          .forEach(cause ->
              terminal.note("  " + Words.number(cause.getValue()) + " × " + cause.getKey()));
    }
    if (!plan.going().isEmpty()) {
      offerCauses(plan);
    }
  }

  private void offerCauses(Plan plan) {
    plan.causes()
        .forEach((reason, count) ->
            terminal()
                .note(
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
}
