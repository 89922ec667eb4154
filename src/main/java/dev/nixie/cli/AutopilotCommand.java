package dev.nixie.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.console.Console;
import dev.nixie.console.Fleet;
import dev.nixie.console.Watch;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "autopilot",
    description = "Revive transient letters as they arrive, until it is ended.",
    subcommands = {AutopilotCommand.Contain.class, AutopilotCommand.Release.class})
final class AutopilotCommand extends ConsoleCommand {
  @Option(names = "--source", paramLabel = "S", description = "Only this source of the profile.")
  String source = "";

  @Option(
      names = "--threshold",
      paramLabel = "N",
      description = "Act from N open transient letters on. The default is 1.")
  @Nullable Integer threshold;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "Revive the oldest N each time. The default is 10.")
  @Nullable Integer limit;

  @Option(
      names = "--cooldown",
      paramLabel = "T",
      description = "Then rest this long. The default is 60s.")
  @Nullable Duration cooldown;

  private final Map<String, String> problems = new HashMap<>();

  @Override
  void validate() {
    if (requireNonNullElse(threshold, 1) < 1 || requireNonNullElse(limit, 1) < 1) {
      throw usage("--threshold and --limit must be above zero.");
    }
  }

  @Override
  int run(Console console) {
    Fleet fleet =
        console.autopilot(
            source,
            was ->
                was.piloted(
                    requireNonNullElse(threshold, was.threshold()),
                    requireNonNullElse(limit, was.limit()),
                    requireNonNullElse(cooldown, was.cooldown())),
            this::say);
    try (Watch watch = console.watch(() -> {})) {
      watch.tell(() -> report(watch.status()));
      return Foreground.run(
          () -> {
            fleet.awaitLanding();
            return Exit.DONE;
          },
          fleet::switchOff);
    }
  }

  /// Says when a source can no longer be read, and when it can again.
  private synchronized void report(Watch.Status status) {
    for (Watch.Health one : status.sources()) {
      String before = requireNonNullElse(problems.put(one.source(), one.problem()), "");
      if (!before.equals(one.problem())) {
        say(
            one.source()
                + ": "
                + (one.problem().isEmpty() ? "it can be read again." : one.problem()));
      }
    }
  }

  private synchronized void say(String line) {
    if (cli().json) {
      terminal().print(Terminal.object().put("at", Instant.now().toString()).put("text", line));
    } else {
      terminal().print(Times.full(Instant.now()) + "  " + line);
    }
    terminal().flush();
  }

  /// A turn of the containment switch.
  abstract static class Turn extends ConsoleCommand {
    @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
    String note = "";

    final int turn(Console console, boolean contained) {
      console.containment().set(contained, note);
      terminal()
          .note(
              contained
                  ? "No autopilot acts until `nixie autopilot release`."
                  : "Autopilots may act again.");
      return Exit.DONE;
    }
  }

  @Command(name = "contain", description = "Keep every autopilot from acting, whoever runs it.")
  static final class Contain extends Turn {
    @Override
    int run(Console console) {
      return turn(console, true);
    }
  }

  @Command(name = "release", description = "Let autopilots act again.")
  static final class Release extends Turn {
    @Override
    int run(Console console) {
      return turn(console, false);
    }
  }
}
