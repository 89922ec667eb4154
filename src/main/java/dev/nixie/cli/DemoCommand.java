package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Selection;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
    name = "demo",
    description = "Try Nixie on a made-up incident, on servers of its own.",
    sortOptions = false)
final class DemoCommand implements Callable<Integer> {
  private static final int MAX_ROWS = 5_000_000;

  @Spec CommandSpec spec;
  @ParentCommand Cli cli;

  @Option(names = "--rows", paramLabel = "N", description = "How many dead rows (default 4,200).")
  int rows = 4_200;

  @Option(names = "--no-window", description = "Print the groups, and serve until Ctrl+C.")
  boolean noWindow;

  @Override
  public Integer call() {
    if (rows < 0 || rows > MAX_ROWS) {
      throw new ParameterException(
          spec.commandLine(), "--rows must be from 0 to " + Words.number(MAX_ROWS) + ".");
    }
    boolean window = !noWindow && cli.host.hasDisplay();
    cli.terminal.note("Starting PostgreSQL and Kafka, with " + Words.count(rows, "dead row") + "…");
    cli.host.demo(rows, window, profile -> use(profile, window));
    return Exit.DONE;
  }

  private void use(Path profile, boolean window) {
    Terminal terminal = cli.terminal;
    try (Console console = cli.host.open(profile.toString())) {
      if (!window) {
        Instant now = Instant.now();
        List<Group> groups = console.readAll(Selection.UNHANDLED).groups(Field.REASON, now);
        GroupsCommand.print(terminal, groups, Field.REASON, now);
        terminal.print("");
      }
      terminal.print("Profile: " + profile);
      terminal.print("In another terminal, try: nixie -p " + profile + " list --class transient");
      terminal.note(window ? "Close the window to end the demo." : "Press Ctrl+C to end the demo.");
      if (window) {
        cli.host.showWindow(profile.toString());
      } else {
        new Semaphore(0).acquireUninterruptibly();
      }
    }
  }
}
