package dev.nixie.problem;

import static java.util.Objects.requireNonNullElse;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.logging.Logger;
import java.util.stream.Stream;

/// Errors that Nixie did not expect. An exception's message can quote a payload or a password, so
/// only classes and stack frames ever leave here.
public final class Faults {
  /// Goes to the log file, if there is one. Never give it anything from a letter or a user.
  public static final Logger LOG = Logger.getLogger("dev.nixie");

  private static final int MAX_CAUSES = 8;
  private static volatile Consumer<String> watcher = _ -> {};

  private Faults() {}

  /// `nixie 0.1.0 (COMMIT)`.
  public static String version() {
    return "nixie "
        + requireNonNullElse(Faults.class.getPackage().getImplementationVersion(), "(development)");
  }

  /// The watcher gets each fault's details, on any thread.
  public static void watch(Consumer<String> newWatcher) {
    watcher = newWatcher;
  }

  /// Logs it and tells the watcher. Returns a sentence for the operator.
  static String report(Throwable fault) {
    var details =
        new StringBuilder(
            "%s, Java %s, %s %s"
                .formatted(
                    version(),
                    Runtime.version(),
                    System.getProperty("os.name"),
                    System.getProperty("os.arch")));
    Stream.iterate(fault, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .forEach(cause -> {
          details
              .append(cause.equals(fault) ? "\n" : "\nCaused by: ")
              .append(cause.getClass().getName());
          Stream.of(cause.getStackTrace())
              .forEach(frame -> details.append("\n    at ").append(frame));
        });
    LOG.severe(details.toString());
    watcher.accept(details.toString());
    return "Nixie hit an unexpected error ("
        + fault.getClass().getSimpleName()
        + "). Please report it, with its log file, which `nixie doctor` names.";
  }
}
