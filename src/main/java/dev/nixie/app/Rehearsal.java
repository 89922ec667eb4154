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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.LogManager;
import java.util.stream.Stream;

/// Makes the JVM's ahead-of-time cache, which spares each start the loading and linking of its
/// classes. A second JVM opens the window and runs the usual commands against the demo, and is
/// recorded doing so.
public final class Rehearsal {
  private static final int ROWS = 20_000;
  private static final String STREAMS = "streams.yaml";
  private static final List<String> COMMANDS =
      List.of(
          "list --json --search usr_1 --class permanent",
          "revive --class transient --max 3 --yes",
          "skip --class unknown --note rehearsal --yes --json",
          "runs",
          "doctor",
          "revive --source orders --class transient --max 3 --yes",
          "revive --class transient --all-at-once --yes",
          "audit list",
          "audit verify");

  /// The code that runs once for each of a million letters, as the JVM matches methods.
  private static final List<String> HOT =
      List.of(
          "com/ethlo/*.*",
          "com/fasterxml/jackson/core/json/UTF8StreamJsonParser.*",
          "com/fasterxml/jackson/databind/deser/BeanDeserializer.*",
          "dev/nixie/letter/*.*",
          "dev/nixie/source/*.*",
          "dev/nixie/triage/*.*",
          "it/unimi/*.*",
          "java/lang/Long.parseLong",
          "java/lang/String.<init>",
          "java/lang/String.encodeUTF8",
          "java/lang/String.equals",
          "java/lang/String.hashCode",
          "java/lang/String.indexOf",
          "java/lang/StringLatin1.equals",
          "java/lang/StringLatin1.indexOf",
          "java/nio/Buffer.*",
          "java/nio/ByteBuffer.*",
          "java/nio/HeapByteBuffer.*",
          "java/util/EnumMap.*",
          "java/util/HashMap.getNode",
          "org/apache/kafka/clients/consumer/internals/CompletedFetch.*",
          "org/apache/kafka/common/header/*.*",
          "org/apache/kafka/common/record/*.*",
          "org/apache/kafka/common/utils/*.*",
          "org/postgresql/core/PGStream.*",
          "org/postgresql/core/VisibleBufferedInputStream.*",
          "org/postgresql/core/v3/QueryExecutorImpl.process*",
          "redis/clients/jedis/Protocol.*",
          "redis/clients/jedis/util/*.*",
          "sun/security/provider/DigestBase.*",
          "sun/security/provider/SHA*.*");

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
      var command =
          new ArrayList<>(
              List.of(
                  Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                  "@" + options,
                  "-XX:AOTCacheOutput=" + cache,
                  "-Dglass.platform=Headless",
                  "-Dprism.order=sw"));
      command.addAll(compilation());
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              Rehearsal.class.getName(),
              profile.toString()));
      return new ProcessBuilder(command).inheritIO().start().waitFor();
    }
  }

  /// The cache records how each method was compiled, and later starts do the same. So only the
  /// quick compiler works here: the optimising one would take a whole core during every start, for
  /// code that hardly runs again. What is not compiled here at all stays free to be optimised.
  private static List<String> compilation() {
    return Stream.concat(
            Stream.of("-XX:TieredStopAtLevel=1", "-XX:CompileCommand=quiet"),
            HOT.stream().map(methods -> "-XX:CompileCommand=exclude," + methods))
        .toList();
  }

  private static int perform(String profile) {
    String home = String.valueOf(Path.of(profile).getParent());
    var environment = Map.of("NIXIE_HOME", home, "NIXIE_PROFILE", profile);
    var wiring = new Wiring(environment);
    Main.run(environment, "groups");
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
