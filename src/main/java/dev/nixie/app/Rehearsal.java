package dev.nixie.app;

import dev.nixie.cli.Cli;
import dev.nixie.cli.Terminal;
import dev.nixie.demo.Demo;
import dev.nixie.demo.LocalRedis;
import dev.nixie.ui.Tour;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;

/// Makes the JVM's ahead-of-time cache, which spares each start the loading and linking of its
/// classes. A second JVM opens the window and runs the usual commands against the demo, and is
/// recorded doing so.
public final class Rehearsal {
  private static final int ROWS = 20_000;
  private static final String STREAMS = "streams.yaml";
  private static final List<String> COMMANDS =
      List.of(
          "groups",
          "list --json --search usr_1 --class permanent",
          "revive --class transient --max 3 --yes",
          "skip --class unknown --note rehearsal --yes --json",
          "runs",
          "doctor",
          "revive --source orders --class transient --max 3 --yes",
          "revive --class transient --all-at-once --yes",
          "audit list",
          "audit verify");

  private Rehearsal() {}

  /// With the cache's file and the JVM's options it directs; with a profile alone it performs.
  public static void main(String[] arguments) throws IOException, InterruptedException {
    LogManager.getLogManager().reset();
    System.exit(arguments.length == 1 ? perform(arguments[0]) : direct(arguments[0], arguments[1]));
  }

  private static int direct(String cache, String options) throws IOException, InterruptedException {
    try (var demo = new Demo();
        LocalRedis redis = LocalRedis.ifInstalled()) {
      var wiring = new Wiring(Map.of("NIXIE_HOME", demo.folder().toString()));
      Path profile = demo.begin(ROWS, false, wiring::open);
      demo.failOrders(ROWS);
      if (redis != null) {
        redis.park(ROWS);
        Files.writeString(
            profile.resolveSibling(STREAMS),
            "connections: { cache: { redis: 'redis://127.0.0.1:"
                + redis.port
                + "' } }\nsources: { agents: { connection: cache, preset: agenor } }");
      }
      return new ProcessBuilder(
              Path.of(System.getProperty("java.home"), "bin", "java").toString(),
              "@" + options,
              "-XX:AOTCacheOutput=" + cache,
              "-Dglass.platform=Headless",
              "-Dprism.order=sw",
              "-cp",
              System.getProperty("java.class.path"),
              Rehearsal.class.getName(),
              profile.toString())
          .inheritIO()
          .start()
          .waitFor();
    }
  }

  private static int perform(String profile) {
    String home = String.valueOf(Path.of(profile).getParent());
    var wiring = new Wiring(Map.of("NIXIE_HOME", home, "NIXIE_PROFILE", profile));
    LogFile.open(Path.of(home, "logs"));
    HeapKeeper.start();
    tour(wiring, profile);
    var nowhere = OutputStream.nullOutputStream();
    for (String command : COMMANDS) {
      Cli.run(wiring, new Terminal(nowhere, nowhere, null), command.split(" ", -1));
    }
    Cli.run(
        wiring,
        new Terminal(nowhere, nowhere, null),
        "groups",
        "-p",
        Path.of(home, STREAMS).toString());
    return 0;
  }

  /// A machine with no fonts has no window, and can still have a cache for the command line.
  private static void tour(Wiring wiring, String profile) {
    try {
      Tour.take(wiring, Path.of(profile));
    } catch (RuntimeException | LinkageError e) {
      System.err.println("The window was not rehearsed: " + e);
    }
  }
}
