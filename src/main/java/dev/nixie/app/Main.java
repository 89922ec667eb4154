package dev.nixie.app;

import dev.nixie.cli.Cli;
import dev.nixie.cli.Terminal;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Home;
import dev.nixie.ui.Desktop;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/// Starts Nixie. It must not extend JavaFX's `Application`, which would need the module path.
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(System.getenv(), arguments));
  }

  /// Returns the exit code.
  static int run(Map<String, String> environment, String... arguments) {
    // Logging begins by searching every jar for a provider, which takes as long as reading the
    // options.
    var logging =
        CompletableFuture.runAsync(
            () -> LogFile.open(Home.of(environment).logs()),
            work -> Thread.ofPlatform().name("nixie-log").start(work));
    var wiring = new Wiring(environment);
    if (Cli.opensWindow(arguments) && wiring.hasDisplay()) {
      logging.join();
      Desktop.prepare();
    }
    Thread.setDefaultUncaughtExceptionHandler(
        (_, fault) -> System.err.println(Problem.describe(fault)));
    HeapKeeper.start();
    IntSupplier command = Cli.prepare(wiring, Terminal.system(), arguments);
    logging.join();
    return command.getAsInt();
  }
}
