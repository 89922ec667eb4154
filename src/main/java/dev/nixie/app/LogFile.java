package dev.nixie.app;

import dev.nixie.problem.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.FileHandler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;

/// The rotating file for [Faults#LOG]. The libraries' own logging would hold URLs and payloads, and
/// goes nowhere.
final class LogFile {
  private static final int BYTES = 1 << 20;
  private static final int FILES = 3;

  private LogFile() {}

  /// Nixie works without one where the folder cannot be written.
  static void open(Path folder) {
    LogManager.getLogManager().reset();
    try {
      var handler =
          new FileHandler(
              Files.createDirectories(folder).toString().replace("%", "%%") + "/nixie-%g.log",
              BYTES,
              FILES,
              true);
      handler.setFormatter(
          new java.util.logging.Formatter() {
            @Override
            public String format(LogRecord line) {
              return line.getInstant() + " " + line.getLevel() + " " + line.getMessage() + "\n";
            }
          });
      Faults.LOG.addHandler(handler);
      Faults.LOG.setLevel(Level.FINE);
    } catch (IOException e) {
      Faults.LOG.setLevel(Level.OFF);
    }
  }
}
