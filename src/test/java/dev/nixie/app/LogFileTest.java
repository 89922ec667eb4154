package dev.nixie.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.problem.Faults;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.LogManager;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileTest {
  @TempDir Path folder;

  @AfterEach
  void closeIt() {
    LogManager.getLogManager().reset();
  }

  @Test
  void rotatesAndHoldsNoExceptionsMessage() throws IOException {
    LogFile.open(folder);

    IntStream.range(0, 5_000).forEach(_ -> Faults.LOG.fine("x".repeat(1_000)));
    Problem.describe(new IllegalStateException("hunter2"));

    assertThat(folder.toFile().list((_, name) -> name.endsWith(".log"))).hasSize(3);
    assertThat(Files.readString(folder.resolve("nixie-0.log")))
        .contains("SEVERE", "IllegalStateException")
        .doesNotContain("hunter2");
  }

  @Test
  void folderThatCannotBeMadeStopsNothing() throws IOException {
    LogFile.open(Files.createFile(folder.resolve("file")).resolve("logs"));

    assertThat(Problem.describe(new IllegalStateException())).contains("unexpected error");
  }
}
