package dev.nixie.ui;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.problem.Problem;
import dev.nixie.ui.kit.Theme;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/// Starts JavaFX and runs the window until it is closed.
public final class Desktop {
  private static @Nullable CompletableFuture<?> started;

  private Desktop() {}

  /// Starts JavaFX in the background, which takes as long as reading the options and the profile.
  public static void prepare() {
    requireNonNull(toolkit());
  }

  private static synchronized CompletableFuture<?> toolkit() {
    if (started == null) {
      started =
          CompletableFuture.runAsync(
              () -> Platform.startup(Desktop::begin),
              work -> Thread.ofPlatform().name("nixie-desktop").start(work));
    }
    return started;
  }

  /// With no profile, it begins on the welcome screen.
  ///
  /// @param console of that profile; null where it is broken, which the window then says
  public static void show(Setup setup, @Nullable Path profile, @Nullable Console console) {
    show(setup, profile, console, _ -> {});
  }

  /// Like the other, and tells `shown` on the FX thread once the stage is.
  public static void show(
      Setup setup, @Nullable Path profile, @Nullable Console console, Consumer<Stage> shown) {
    if (console != null) {
      console.watchEarly();
    }
    var closed = new CompletableFuture<Boolean>();
    try {
      toolkit()
          .thenRunAsync(
              () -> {
                var stage = new Stage();
                var shell = new Shell(setup, stage);
                if (console != null) {
                  shell.show(console, profile);
                } else if (profile == null) {
                  shell.welcome();
                } else {
                  shell.open(profile);
                }
                stage.setOnHidden(_ -> {
                  shell.close();
                  closed.complete(true);
                });
                Thread.setDefaultUncaughtExceptionHandler(
                    (_, e) -> Platform.runLater(() -> shell.complain(e)));
                stage.show();
                shown.accept(stage);
              },
              Platform::runLater)
          .join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof UnsupportedOperationException cause
          ? new Problem(
              "The window cannot open: " + cause.getMessage() + ". Check DISPLAY and GTK 3.", cause)
          : e;
    }
    closed.join();
  }

  private static void begin() {
    // The desktop finds a window's menu entry by this name. Only a launched `Application` gets one
    // otherwise.
    com.sun.glass.ui.Application.GetApplication().setName("Nixie");
    Theme.preload();
  }
}
