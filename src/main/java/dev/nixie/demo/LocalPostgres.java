package dev.nixie.demo;

import dev.nixie.db.Address;
import dev.nixie.db.Database;
import dev.nixie.problem.Problem;
import dev.nixie.secret.Passwords;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/// A throwaway PostgreSQL server on loopback, in a folder that only this user can enter.
public final class LocalPostgres implements AutoCloseable {
  /// PostgreSQL detaches from its parent. This shell outlives a killed JVM just long enough to see
  /// its input close, stop the server and remove the folder.
  private static final String REAPER =
      """
      trap '' INT TERM HUP; read -r _
      read -r pid < "$1/data/postmaster.pid" && kill -QUIT "$pid" &&
        for _ in 1 2 3 4 5 6 7 8 9 10; do [ -e "$1/data/postmaster.pid" ] && sleep 0.3; done
      rm -rf "$1"
      """;

  private final Path folder;
  private final @Nullable Process reaper;
  private final EmbeddedPostgres server;
  private final List<LocalKafka> brokers = new ArrayList<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  public LocalPostgres() {
    try {
      folder = Files.createTempDirectory("nixie-demo-");
      reaper =
          File.separatorChar == '/'
              ? new ProcessBuilder("sh", "-c", REAPER, "nixie-demo-reaper", folder.toString())
                  .redirectErrorStream(true)
                  .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                  .start()
              : null;
      server =
          EmbeddedPostgres.builder()
              .setOverrideWorkingDirectory(folder.resolve("bin").toFile())
              .setDataDirectory(folder.resolve("data"))
              .setServerConfig("listen_addresses", "127.0.0.1")
              .setServerConfig("unix_socket_directories", "''")
              .setLocaleConfig("locale", "C")
              .setPGStartupWait(Duration.ofSeconds(60))
              .setRegisterShutdownHook(false)
              .start();
    } catch (IOException | IllegalStateException e) {
      throw new Problem("The demo's PostgreSQL did not start: " + e.getMessage(), e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /// It is removed with the server.
  public Path folder() {
    return folder;
  }

  /// A broker whose data lies in the folder. It would halt the JVM with status 1 if that went while
  /// it ran, so it is stopped first, also on Ctrl+C.
  public synchronized LocalKafka withBroker(Function<Path, LocalKafka> start) {
    brokers.add(start.apply(folder.resolve("kafka" + brokers.size())));
    return brokers.getLast();
  }

  public int port() {
    return server.getPort();
  }

  public String url(String user, String database) {
    return "postgresql://%s@127.0.0.1:%d/%s".formatted(user, port(), database);
  }

  public Database connect(String user, String database) {
    return new Database(database, Address.parse(url(user, database), Map.of()), Passwords.NONE);
  }

  @Override
  public synchronized void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    brokers.forEach(LocalKafka::close);
    try {
      server.close();
      if (reaper != null) {
        reaper.getOutputStream().close();
        reaper.onExit().join();
      }
      FileUtils.deleteQuietly(folder.toFile());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
