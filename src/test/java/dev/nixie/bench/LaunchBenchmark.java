package dev.nixie.bench;

import dev.nixie.db.Database;
import dev.nixie.demo.LocalPostgres;
import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Screen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;

/// Times a launch under Xvfb beside a trivial JavaFX window, on the same runtime and options.
record LaunchBenchmark(LocalPostgres postgres) {
  private static final int TIMES = 7;

  void run() throws IOException {
    Path home = Files.createTempDirectory(postgres.folder(), "launch");
    try (Database admin = postgres.connect("postgres", "postgres");
        var screen = new Screen()) {
      var service = new PaymentsService(admin);
      service.createTables();
      service.addDeadRows(1, 1_000, true);
      var desk =
          new Workstation(
              postgres,
              home,
              "postgres: \"" + postgres.url("postgres", "postgres") + "\"",
              "preset: inbox",
              Map.of());
      var environment = Map.of("NIXIE_HOME", home.toString(), "DISPLAY", screen.name);
      String own = "-XX:AOTCache=target/launcher/app.aot";
      Figures.heading("Launch", "trivial window");
      DoubleSupplier plain = () -> launch(environment, List.of(), "trivial");
      String[] profile = {"-p", desk.profile.toString()};
      List<String> any = List.of(own, "-DanyWindow=true");
      Figures.compare("To the welcome screen", TIMES, () -> launch(environment, any), plain);
      Figures.compare(
          "To the main window, which takes keys",
          TIMES,
          () -> launch(environment, any, profile),
          plain);
      Figures.compare(
          "To the first letters of 1,000",
          TIMES,
          () -> launch(environment, List.of(own), profile),
          plain);
      Figures.compare(
          "To the main window, where the trivial one has Nixie's start-up cache too",
          TIMES,
          () -> launch(environment, any, profile),
          () -> launch(environment, List.of(own), "trivial"));
    }
  }

  /// Until it is ready, and not until it has ended.
  private static double launch(
      Map<String, String> environment, List<String> options, String... arguments) {
    var command = new ArrayList<>(List.of(Timed.JAVA, "@packaging/jvm.options"));
    command.addAll(options);
    command.addAll(
        List.of("-cp", "target/launcher/app.jar:target/test-classes", LaunchProbe.class.getName()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(environment);
    try {
      long began = System.nanoTime();
      Process process = builder.start();
      if (!"ready".equals(process.inputReader().readLine())) {
        throw new IllegalStateException("The window did not open");
      }
      double millis = (System.nanoTime() - began) / 1e6;
      process.destroyForcibly().onExit().join();
      return millis;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
