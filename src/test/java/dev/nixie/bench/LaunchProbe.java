package dev.nixie.bench;

import dev.nixie.app.Main;
import java.util.function.BooleanSupplier;
import java.util.logging.LogManager;
import javafx.application.Platform;
import javafx.collections.ListChangeListener;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.stage.Stage;
import javafx.stage.Window;

/// Starts the real program, or with `trivial` a window with one label. It says `ready` once that
/// has been laid out with something to work on, and then ends.
final class LaunchProbe {
  private LaunchProbe() {}

  public static void main(String[] arguments) {
    if (arguments.length == 1) {
      LogManager.getLogManager().reset();
      Platform.startup(() -> {
        var stage = new Stage();
        stage.setScene(new Scene(new Label("Hello"), 1440, 880));
        report(stage.getScene(), () -> true);
        stage.show();
      });
      return;
    }
    Window.getWindows()
        .addListener(
            (ListChangeListener<Window>)
                _ -> {
                  Scene scene = Window.getWindows().getFirst().getScene();
                  report(
                      scene,
                      () ->
                          Boolean.getBoolean("anyWindow")
                              || (scene.lookup("#letters") instanceof TableView<?> table
                                  && !table.getItems().isEmpty()));
                });
    Main.main(arguments);
  }

  private static void report(Scene scene, BooleanSupplier usable) {
    scene.addPostLayoutPulseListener(() -> {
      if (usable.getAsBoolean()) {
        System.out.println("ready");
        System.exit(0);
      }
    });
  }
}
