package dev.nixie.cli;

import dev.nixie.console.Console;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// A command that works on an open profile.
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class ConsoleCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  /// Returns the exit code.
  abstract int run(Console console);

  /// Rejects a bad combination of options before anything is opened.
  void validate() {}

  @Override
  public Integer call() {
    validate();
    try (Console console = cli().host.open(cli().profile)) {
      return run(console);
    }
  }

  final Cli cli() {
    return (Cli) spec.root().userObject();
  }

  final Terminal terminal() {
    return cli().terminal;
  }

  final ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
