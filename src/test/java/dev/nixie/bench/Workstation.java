package dev.nixie.bench;

import dev.nixie.demo.LocalPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/// A profile of its own with an empty audit log, for timing whole commands.
final class Workstation {
  private final Path folder;
  final Path profile;
  private final String log;
  private final Map<String, String> environment = new HashMap<>();

  /// @param connection the keys of its one connection beside the log's, and `source` of its one
  ///   source
  Workstation(
      LocalPostgres postgres,
      Path folder,
      String connection,
      String source,
      Map<String, String> more)
      throws IOException {
    this.folder = folder;
    this.log = postgres.url("postgres", "postgres");
    this.profile =
        Files.writeString(
            folder.resolve("bench.yaml"),
            """
            connections: { store: { postgres: "%s" }, other: { %s } }
            sources: { dead: { connection: other, %s } }
            """
                .formatted(log, connection, source));
    environment.putAll(more);
    environment.put("NIXIE_HOME", folder.toString());
    forget();
  }

  /// With an empty log, so that every letter is open again.
  void forget() {
    Timed.run(environment, "psql", "-qX", log, "-c", "drop schema if exists nixie cascade");
    FileUtils.deleteQuietly(folder.resolve("state").toFile());
    nixie("audit", "init");
  }

  double nixie(String... arguments) {
    return Timed.nixie(environment, profile, arguments).millis();
  }

  Map<String, Double> probe(Class<?> probe, String argument) {
    return Timed.probe(environment, probe, profile.toString(), argument);
  }

  double shell(String command) {
    return Timed.run(environment, "bash", "-o", "pipefail", "-c", command).millis();
  }
}
