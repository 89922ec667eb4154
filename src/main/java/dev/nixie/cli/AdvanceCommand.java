package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.console.Notice;
import dev.nixie.recovery.Advance;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "advance", description = "Move a source's own replayer past what was handled here.")
final class AdvanceCommand extends ConsoleCommand {
  @Option(names = "--source", paramLabel = "S", description = "Only this source of the profile.")
  String source = "";

  @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
  String note = "";

  @Mixin Consent consent = new Consent();

  @Override
  int run(Console console) {
    Selection selection = Selection.UNHANDLED.inSource(source);
    // No queue has a replayer, and asking for closed letters reads none.
    console.readAll(selection.inStates(Set.of(State.SKIPPED)));
    List<Notice> notices = console.notices(selection);
    notices.forEach(notice -> terminal().note(notice.text()));
    List<Advance> advances =
        notices.stream().flatMap(notice -> Stream.ofNullable(notice.advance())).toList();
    if (advances.isEmpty()) {
      terminal().note("No replayer can be advanced, so nothing was changed.");
      return Exit.DONE;
    } else if (consent.isRefused(terminal())) {
      return Exit.PARTIAL;
    }
    for (Advance advance : advances) {
      console.advance(advance, note);
      int passed = advance.backlog().passable();
      if (cli().json) {
        terminal()
            .print(
                Terminal.object()
                    .put("source", advance.origin().name())
                    .put("group", advance.replayer().name())
                    .put("passed", passed));
      } else {
        terminal()
            .print(advance.origin().name() + ": advanced past " + Words.letters(passed) + ".");
      }
    }
    return Exit.DONE;
  }
}
