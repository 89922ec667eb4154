package dev.nixie.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/// A command that has run to its end, and how long that took.
record Timed(double millis, String out) {
  /// The runtime of `./nixie`, which is that of the installers.
  static final String JAVA = "target/launcher/runtime/bin/java";

  static Timed run(Map<String, String> environment, String... command) {
    try {
      Path errors = Files.createTempFile("nixie-bench", ".err");
      var builder = new ProcessBuilder(command).redirectError(errors.toFile());
      builder.environment().putAll(environment);
      long began = System.nanoTime();
      Process process = builder.start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      int code = process.waitFor();
      double millis = (System.nanoTime() - began) / 1e6;
      String said = Files.readString(errors);
      Files.delete(errors);
      if (code != 0) {
        throw new IllegalStateException(String.join(" ", command) + " failed: " + said);
      }
      return new Timed(millis, out);
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  static Timed nixie(Map<String, String> environment, Path profile, String... arguments) {
    return run(
        environment,
        Stream.concat(Stream.of("./nixie", "-p", profile.toString()), Stream.of(arguments))
            .toArray(String[]::new));
  }

  static double millis(Runnable work) {
    long began = System.nanoTime();
    work.run();
    return (System.nanoTime() - began) / 1e6;
  }

  /// Runs a probe in a JVM of its own, with the program's own options.
  static Map<String, Double> probe(
      Map<String, String> environment, Class<?> probe, String profile, String argument) {
    return run(
            environment,
            JAVA,
            "@packaging/jvm.options",
            "-XX:AOTCache=target/launcher/app.aot",
            "-cp",
            "target/launcher/app.jar:target/test-classes",
            probe.getName(),
            profile,
            argument)
        .out()
        .lines()
        .map(line -> line.split("="))
        .collect(
            toMap(
                pair -> pair[0],
                pair -> Double.parseDouble(pair[1]),
                (_, last) -> last,
                LinkedHashMap::new));
  }

  /// Of this process, in MB. Linux only.
  ///
  /// @param kind `VmRSS` for what is resident, and `VmHWM` for the most that has been
  static double memory(String kind) throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith(kind))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / 1e6)
        .sum();
  }
}
