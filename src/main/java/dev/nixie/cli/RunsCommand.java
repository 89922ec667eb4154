package dev.nixie.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.audit.RunRecord;
import dev.nixie.console.Console;
import dev.nixie.console.RunView;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "runs",
    description = "List runs and their outcomes, or steer one.",
    subcommands = {
      RunsCommand.Show.class,
      RunsCommand.Resume.class,
      RunsCommand.Approve.class,
      RunsCommand.Overrule.class,
      RunsCommand.Pause.class,
      RunsCommand.Stop.class,
      RunsCommand.ChangePace.class
    })
final class RunsCommand extends ConsoleCommand {
  @Override
  int run(Console console) {
    console.audit().access().requireRead();
    console.follow();
    var table = new TextTable(terminal(), ">RUN", "STATE", "BEGAN", "USER", "WHAT", "LETTERS");
    var advice = new ArrayList<String>();
    for (RunRecord run : console.runs().list().reversed()) {
      RunView view = console.runs().view(run);
      if (cli().json) {
        terminal().print(JsonLines.of(view));
      } else {
        table.add(
            Long.toString(run.id()),
            run.label(),
            Times.full(run.first().at()),
            run.first().user(),
            view.title(),
            view.counts());
      }
      if (!run.state().isOver() && !run.isLive() && !run.isAutopilot()) {
        advice.add(
            "Run %d is %s: `nixie runs %s %1$d` or `nixie runs stop %1$d`."
                .formatted(
                    run.id(),
                    run.label(),
                    run.isHeld() && view.clearance().isEmpty() ? "approve" : "resume"));
      }
    }
    if (!table.flush() && !cli().json) {
      terminal().note("There has been no run.");
    }
    advice.forEach(terminal()::note);
    return Exit.DONE;
  }

  /// A command about one run.
  abstract static class OneRun extends ConsoleCommand {
    @Parameters(paramLabel = "ID", description = "The run's number.")
    long id;

    static String paceOf(RunView view, Pace pace) {
      RunRecord run = view.record();
      return run.isAutopilot() || run.state().isOver() || !view.action().sends()
          ? ""
          : "Pace: " + pace.label() + ".";
    }

    final void describe(RunView view) {
      RunRecord run = view.record();
      Stream.of(
              Words.dotted("Run " + id, view.title(), run.label(), view.amounts()),
              run.first().sentence(),
              view.counts(),
              view.standstill(),
              paceOf(view, Pace.parse(run.pace())),
              view.outlook())
          .filter(line -> !line.isEmpty())
          .forEach(cli().json ? terminal()::note : terminal()::print);
    }
  }

  /// A change to one run.
  abstract static class Steer extends OneRun {
    @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
    String note = "";

    @Mixin Consent consent = new Consent();

    final int done(Console console) {
      RunView view = console.runs().view(console.runs().get(id));
      if (cli().json) {
        terminal().print(JsonLines.of(view));
      }
      describe(view);
      return Exit.DONE;
    }
  }

  @Command(
      name = "show",
      description = "Show one run: its counts, its history, what died again and what it left out.")
  static final class Show extends OneRun {
    @Override
    int run(Console console) {
      console.follow();
      RunView view = console.runs().view(console.runs().get(id));
      Map<String, List<LetterRef>> leftOut = console.runs().leftOut(view.record());
      Map<String, List<LetterRef>> deaths = console.runs().deaths(id);
      if (cli().json) {
        ObjectNode json = JsonLines.of(view);
        list(leftOut, json.putArray("leftOut"));
        list(deaths, json.putArray("deaths"));
        terminal().print(json);
        return Exit.DONE;
      }
      describe(view);
      view.events().stream().skip(1).forEach(line -> terminal().print("  " + line.sentence()));
      RunPrinter.counted("Died again", deaths).forEach(terminal()::print);
      view.gauge()
          .refusals()
          .forEach(
              (why, count) -> terminal().print("Refused: " + Words.number(count) + " × " + why));
      RunPrinter.counted("Left out", leftOut).forEach(terminal()::print);
      return Exit.DONE;
    }

    private static void list(Map<String, List<LetterRef>> causes, ArrayNode letters) {
      causes.forEach((why, refs) ->
          refs.forEach(ref ->
              letters.addObject().put("source", ref.source()).put("id", ref.id()).put("why", why)));
    }
  }

  @Command(
      name = "resume",
      description =
          "Carry a paused, halted or silent run on from here, or give a waiting one the go-ahead.")
  static final class Resume extends Steer {
    @Mixin PaceOptions pace;

    /// Naming the run is the decision, so only a person at a terminal is asked again.
    @Override
    int run(Console console) {
      RunRecord run = console.runs().awaitFree(id, terminal()::note);
      Pace newPace = pace.applyTo(Pace.parse(run.pace()));
      RunView view = console.runs().view(run);
      Stream.of(
              Words.dotted("Run " + id, view.title(), view.counts()),
              view.standstill(),
              paceOf(view, newPace))
          .filter(line -> !line.isEmpty())
          .forEach(terminal()::note);
      if (terminal().canAsk() && consent.isRefused(terminal())) {
        return Exit.PARTIAL;
      }
      var printer = new RunPrinter(terminal(), cli().json);
      return printer.execute(
          console, console.runs().resume(run, note, newPace, printer::print), !consent.yes);
    }
  }

  @Command(
      name = "approve",
      description = "Approve another login's plan, so that it can be resumed.")
  static final class Approve extends Steer {
    @Override
    int run(Console console) {
      console.runs().steering().approve(id, note);
      return done(console);
    }
  }

  @Command(
      name = "override",
      description =
          "Let a held plan go with no approval. It needs a note, and stands out in the review.")
  static final class Overrule extends Steer {
    @Override
    int run(Console console) {
      console.runs().steering().override(id, note);
      return done(console);
    }
  }

  @Command(name = "pause", description = "Pause a run, whoever holds it.")
  static final class Pause extends Steer {
    @Override
    int run(Console console) {
      console.runs().steering().pause(id, note);
      return done(console);
    }
  }

  @Command(name = "stop", description = "End a run or an autopilot for good, whoever holds it.")
  static final class Stop extends Steer {
    @Override
    int run(Console console) {
      console.runs().steering().stop(id, note);
      return done(console);
    }
  }

  @Command(name = "pace", description = "Change a run's pace.")
  static final class ChangePace extends Steer {
    @Mixin PaceOptions pace;

    @Option(names = "--own", description = "Drop the limits, so that it finds its own pace again.")
    boolean own;

    @Option(names = "--go-ahead", description = "Only end the trial now.")
    boolean goAhead;

    @Override
    int run(Console console) {
      if (own ? pace.isGiven() : !goAhead && !pace.isGiven()) {
        throw usage("Give either a pace, such as --max-rate, or --own; or --go-ahead.");
      }
      Pace newPace = own ? Pace.DEFAULT : pace.applyTo(Pace.parse(console.runs().get(id).pace()));
      if (goAhead) {
        console.runs().steering().goAhead(id, note);
      }
      if (own || pace.isGiven()) {
        console.runs().steering().pace(id, newPace, note);
      }
      return done(console);
    }
  }
}
