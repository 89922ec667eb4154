package dev.nixie.ui;

import dev.nixie.console.Console;
import dev.nixie.problem.Problem;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;

/// Starts JavaFX and runs the window until it is closed.
public final class Desktop {
  private Desktop() {}

  public static void show(Console console) {
    var closed = new CompletableFuture<Boolean>();
    try {
      Platform.startup(
          () -> {
            try {
              var stage = new Stage();
              var window = new MainWindow(console, stage);
              stage.setOnHidden(
                  _ -> {
                    window.close();
                    closed.complete(true);
                  });
              Thread.currentThread().setUncaughtExceptionHandler((_, e) -> window.complain(e));
              stage.show();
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
