package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.console.Notice;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.util.LinkedHashSet;
import java.util.List;
import picocli.CommandLine.Mixin;

/// A command that reads a selection and prints it.
abstract class ReadCommand extends ConsoleCommand {
  @Mixin SelectionOptions options;

  /// Set before [#print] is called.
  Mask mask = Mask.USUAL;

  abstract void print(Matches matches);

  /// What must be read in order to print the selection.
  Selection reading(Selection selection) {
    return selection;
  }

  /// A source that cannot be read fails the command, after the others have been printed.
  @Override
  final int run(Console console) {
    mask = console.mask();
    var failures = new LinkedHashSet<String>();
    Selection selection = options.selection(console, State.UNHANDLED);
    console.read(reading(selection), problem -> failures.add(Problem.describe(problem)));
    Matches matches = console.board().select(selection);
    print(matches);
    List<Notice> notices = selection.ids().isEmpty() ? console.notices(selection) : List.of();
    if (matches.count() == 0 && failures.isEmpty()) {
      terminal()
          .note(
              notices.stream().anyMatch(Notice::hidesLetters)
                  ? "None among the letters that were read."
                  : options.isDeliberate()
                      ? ("No letter matches. " + NearMiss.of(console.board(), selection)).strip()
                      : "No dead letters are open.");
    }
    for (Notice notice : notices) {
      terminal().note(notice.text() + (notice.advance() == null ? "" : " Run `nixie advance`."));
    }
    failures.forEach(terminal()::note);
    return failures.isEmpty() && notices.stream().noneMatch(Notice::isBlocked)
        ? Exit.DONE
        : Exit.FAILURE;
  }
}
