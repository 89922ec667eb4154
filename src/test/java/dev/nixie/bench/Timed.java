package dev.nixie.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

  /// The most that this process has had resident, in MB. Linux only.
  static double peakMemory() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/status")).stream()
        .filter(line -> line.startsWith("VmHWM"))
        .mapToDouble(line -> Double.parseDouble(line.replaceAll("\\D", "")) * 1024 / 1e6)
        .sum();
  }
}
