package dev.nixie.cli;

import dev.nixie.console.Setup;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.apache.commons.io.FilenameUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "profile",
    description = "List the saved profiles, or import one.",
    subcommands = ProfileCommand.Import.class)
final class ProfileCommand implements Callable<Integer> {
  @ParentCommand Cli cli;

  @Override
  public Integer call() {
    cli.host
        .setup()
        .profiles()
        .forEach((name, file) ->
            cli.terminal.print(
                cli.json
                    ? Terminal.object().put("name", name).put("file", file.toString()).toString()
                    : name + "  " + file));
    return Exit.DONE;
  }

  @Command(
      name = "import",
      description = "Show someone else's profile with all its SQL, and save it once you approve.")
  static final class Import implements Callable<Integer> {
    @ParentCommand ProfileCommand parent;

    @Parameters(paramLabel = "FILE")
    Path file = Path.of("");

    @Option(names = "--name", paramLabel = "N", description = "The default is the file's name.")
    String name = "";

    @Mixin Consent consent = new Consent();

    @Override
    public Integer call() {
      Terminal terminal = parent.cli.terminal;
      Setup setup = parent.cli.host.setup();
      String text = setup.review(file);
      terminal.printLines(text);
      terminal.note(
          "Nixie will log in to these servers as you, and run this SQL with your rights.");
      if (consent.isRefused(terminal)) {
        return Exit.PARTIAL;
      }
      terminal.note(
          "Saved as "
              + setup.adopt(
                  name.isEmpty() ? FilenameUtils.getBaseName(file.toString()) : name, text)
              + ".");
      return Exit.DONE;
    }
  }
}
