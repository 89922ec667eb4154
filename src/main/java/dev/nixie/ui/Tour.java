package dev.nixie.ui;

import dev.nixie.console.Setup;
import java.nio.file.Path;
import javafx.animation.PauseTransition;
import javafx.animation.SequentialTransition;
import javafx.scene.Node;
import javafx.scene.control.Toggle;
import javafx.util.Duration;

/// Visits each tab and closes the window, so that a rehearsal loads what a real start will need.
public final class Tour {
  private static final Duration STAY = Duration.seconds(1);

  private Tour() {}

  public static void take(Setup setup, Path profile) {
    Desktop.show(
        setup,
        profile,
        setup.open(profile),
        stage -> {
          var stops = new SequentialTransition(new PauseTransition(STAY.multiply(4)));
          for (Node tab : stage.getScene().getRoot().lookupAll(".nav-tab")) {
            var stop = new PauseTransition(STAY);
            stop.setOnFinished(_ -> ((Toggle) tab).setSelected(true));
            stops.getChildren().add(stop);
          }
          stops.getChildren().add(new PauseTransition(STAY));
          stops.setOnFinished(_ -> stage.close());
          stops.play();
        });
  }
}
