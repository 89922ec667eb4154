package dev.nixie.app;

import dev.nixie.cli.Cli;
import dev.nixie.cli.Terminal;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Home;
import dev.nixie.ui.Desktop;
import java.util.logging.LogManager;

/// Starts Nixie. It must not extend JavaFX's `Application`, which would need the module path.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    var wiring = new Wiring(System.getenv());
    if (Cli.opensWindow(arguments) && wiring.hasDisplay()) {
      LogManager.getLogManager().reset();
      Desktop.prepare();
    }
    LogFile.open(Home.of(System.getenv()).logs());
    Thread.setDefaultUncaughtExceptionHandler(
        (_, fault) -> System.err.println(Problem.describe(fault)));
    HeapKeeper.start();
    System.exit(Cli.run(wiring, Terminal.system(), arguments));
  }
}
