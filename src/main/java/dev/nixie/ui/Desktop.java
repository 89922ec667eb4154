package dev.nixie.ui;

import dev.nixie.console.Setup;
import dev.nixie.problem.Problem;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/// Starts JavaFX and runs the window until it is closed.
public final class Desktop {
  private Desktop() {}

  /// With no profile, it begins on the welcome screen.
  public static void show(Setup setup, @Nullable Path profile) {
    show(setup, profile, _ -> {});
  }

  static void show(Setup setup, @Nullable Path profile, Consumer<Stage> shown) {
    var closed = new CompletableFuture<Boolean>();
    try {
      Platform.startup(
          () -> {
            try {
              var stage = new Stage();
              var shell = new Shell(setup, stage);
              if (profile == null) {
                shell.welcome();
              } else {
                shell.open(profile);
              }
              stage.setOnHidden(
                  _ -> {
                    shell.close();
                    closed.complete(true);
                  });
              Thread.setDefaultUncaughtExceptionHandler(
                  (_, e) -> Platform.runLater(() -> shell.complain(e)));
              stage.show();
              shown.accept(stage);
            } catch (RuntimeException e) {
              closed.completeExceptionally(e);
            }
          });
      closed.join();
    } catch (UnsupportedOperationException e) {
      throw new Problem(
          "The window cannot open: " + e.getMessage() + ". Check DISPLAY and GTK 3.", e);
    }
  }
}
