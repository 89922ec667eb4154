package dev.nixie.app;

import dev.nixie.cli.Cli;
import dev.nixie.cli.Terminal;
import java.util.logging.LogManager;

/// Starts Nixie. It must not extend JavaFX's `Application`, which would need the module path.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // The libraries' own logging would put URLs and stack traces on standard error.
    LogManager.getLogManager().reset();
    HeapKeeper.start();
    System.exit(Cli.run(new Wiring(System.getenv()), Terminal.system(), arguments));
  }
}
