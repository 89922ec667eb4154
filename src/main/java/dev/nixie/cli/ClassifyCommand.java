package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Reasons;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "classify", description = "Give a reason another class, for the whole team.")
final class ClassifyCommand extends ConsoleCommand {
  @Option(names = "--source", paramLabel = "S", description = "Only in this source of the profile.")
  String source = "";

  @Option(
      names = "--reason",
      paramLabel = "R",
      required = true,
      description = "As `nixie groups` shows it.")
  String reason = "";

  @Option(
      names = {"--as", "--class"},
      paramLabel = "C",
      required = true,
      description = "permanent, transient or unknown.")
  ReasonClass type = ReasonClass.UNKNOWN;

  @Option(
      names = "--note",
      paramLabel = "T",
      required = true,
      description = "Why, for the audit log.")
  String note = "";

  @Mixin Consent consent = new Consent();

  /// A misspelt reason must not pass for a reclassified one, so some letter has to have it.
  @Override
  int run(Console console) {
    List<Group> groups =
        console
            .readAll(Selection.UNHANDLED.inSource(source).withReason(reason).inStates(State.ALL))
            .groups(Field.REASON, Instant.now());
    if (groups.isEmpty()) {
      throw new Problem(
          "No letter has the reason "
              + reason
              + ", so nothing was changed. `nixie groups` lists the reasons.");
    }
    groups.forEach(group ->
        terminal()
            .note(
                "%s in %s is %s, and would be %s: %s, handled ones included."
                    .formatted(
                        reason,
                        group.source(),
                        Words.name(group.reasonClass()),
                        Words.name(type),
                        Words.letters(group.count()))));
    if (consent.isRefused(terminal())) {
      return Exit.PARTIAL;
    }
    for (Group group : groups) {
      console.classify(
          group.source(), Reasons.isFurther(group.reason()) ? reason : group.reason(), type, note);
      if (cli().json) {
        terminal()
            .print(
                Terminal.object()
                    .put("source", group.source())
                    .put("reason", reason)
                    .put("class", Words.name(type)));
      }
    }
    terminal().note(reason + " is now " + Words.name(type) + " for everyone.");
    return Exit.DONE;
  }
}
