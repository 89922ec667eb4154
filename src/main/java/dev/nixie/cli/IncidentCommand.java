package dev.nixie.cli;

import dev.nixie.audit.Line;
import dev.nixie.console.Console;
import dev.nixie.problem.Problem;
import dev.nixie.review.Incident;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "incident",
    description = "List incidents, or open, annotate or close one.",
    subcommands = {
      IncidentCommand.Open.class,
      IncidentCommand.Note.class,
      IncidentCommand.Close.class,
      IncidentCommand.Status.class
    })
final class IncidentCommand extends ConsoleCommand {
  @Override
  int run(Console console) {
    console.incidents().all().forEach(one -> print(this, one));
    return Exit.DONE;
  }

  private static void print(ConsoleCommand command, Incident one) {
    Line closed = one.closed();
    if (command.cli().json) {
      command
          .terminal()
          .print(
              Terminal.object()
                  .put("id", one.id())
                  .put("ticket", one.ticket())
                  .put("title", one.opened().body().note())
                  .put("opened", one.opened().at().toString())
                  .put("closed", closed == null ? null : closed.at().toString()));
    } else {
      command
          .terminal()
          .print(
              Words.dotted(
                  "Incident " + one.id(),
                  one.name(),
                  "opened " + Times.full(one.opened().at()),
                  closed == null ? "still open" : "closed " + Times.full(closed.at())));
    }
  }

  /// A command that takes its text as it is, or after an option.
  abstract static class Worded extends ConsoleCommand {
    @Parameters(arity = "0..*", paramLabel = "TEXT")
    List<String> words = new ArrayList<>();

    @Option(
        names = {"--note", "--title"},
        paramLabel = "T",
        description = "The same as TEXT.")
    String option = "";

    final String text() {
      return (option + " " + String.join(" ", words)).strip();
    }
  }

  @Command(
      name = "open",
      description = "Open an incident with this title. Actions belong to it until it is closed.")
  static final class Open extends Worded {
    @Option(names = "--ticket", paramLabel = "T", description = "Its number in your tracker.")
    String ticket = "";

    @Override
    int run(Console console) {
      print(this, console.incidents().open(text(), ticket));
      return Exit.DONE;
    }
  }

  @Command(name = "note", description = "Add a note to the open incident's timeline.")
  static final class Note extends Worded {
    @Override
    int run(Console console) {
      console.incidents().note(text());
      terminal().note("Noted.");
      return Exit.DONE;
    }
  }

  @Command(name = "close", description = "Close the open incident.")
  static final class Close extends Worded {
    @Override
    int run(Console console) {
      console.incidents().close(text());
      print(this, console.incidents().all().getLast());
      return Exit.DONE;
    }
  }

  @Command(name = "status", description = "Print a few lines for a chat or a hand-over.")
  static final class Status extends ConsoleCommand {
    @Override
    int run(Console console) {
      Incident open =
          console.incidents().current().orElseThrow(() -> new Problem("No incident is open."));
      if (console.audit().access().canWrite()) {
        console.incidents().count();
      }
      terminal().printLines(console.exports().review(open.period()).status());
      return Exit.DONE;
    }
  }
}
