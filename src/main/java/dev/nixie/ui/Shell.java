package dev.nixie.ui;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.problem.Faults;
import dev.nixie.problem.Problem;
import dev.nixie.ui.kit.Memory;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Theme;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.setup.ProfileSheet;
import dev.nixie.ui.setup.Welcome;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.application.Platform;
import javafx.geometry.Rectangle2D;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/// The one stage. It shows the welcome screen or one open profile, and moves between them.
public final class Shell implements AutoCloseable {
  private final Setup setup;
  private final Stage stage;
  private final Scene scene;
  private final Memory memory;
  private final List<Thread> closing = new ArrayList<>();
  private final Set<String> faults = new HashSet<>();
  private Overlay overlay = new Overlay();
  private @Nullable MainWindow window;
  private boolean enterHeld;

  /// Fills the stage. The caller shows it.
  public Shell(Setup setup, Stage stage) {
    this.setup = setup;
    this.stage = stage;
    this.memory = new Memory(setup.memoryFile());
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    scene =
        new Scene(
            overlay,
            Math.min(memory.number("width", 1440), screen.getWidth()),
            Math.min(memory.number("height", 880), screen.getHeight() - 40));
    Theme.install(scene, memory);
    scene.addEventFilter(KeyEvent.ANY, this::dropRepeatedEnter);
    stage.focusedProperty().subscribe(() -> enterHeld = false);
    stage.setScene(scene);
    stage
        .getIcons()
        .add(new Image(requireNonNull(Shell.class.getResource("icon.png")).toExternalForm()));
    Faults.watch(details -> Platform.runLater(() -> showFault(details)));
    stage.setMinWidth(1080);
    stage.setMinHeight(620);
  }

  public void welcome() {
    leave("Nixie");
    overlay
        .content()
        .setCenter(new Welcome(setup, overlay, this::open, console -> show(console, null)));
  }

  /// A profile that cannot be read is reported, and offered for editing.
  public void open(Path profile) {
    try {
      show(setup.open(profile), profile);
    } catch (Problem e) {
      if (window == null) {
        welcome();
      }
      edit(profile);
      overlay.complain(Problem.describe(e));
    }
  }

  /// The console is closed when it is left.
  ///
  /// @param profile its file, where it has one that can be edited
  public void show(Console console, @Nullable Path profile) {
    leave(Words.dotted("Nixie", console.name(), console.isProduction() ? "PRODUCTION" : ""));
    var bench = new Workbench(console, setup, overlay, memory);
    window = new MainWindow(bench, new ProfileMenu(bench, this, profile));
  }

  /// Shows an error that nothing else caught. The window lives on.
  void complain(Throwable error) {
    overlay.complain(Problem.describe(error));
  }

  /// One that comes with every refresh must not take the window over.
  private void showFault(String details) {
    if (faults.add(details)) {
      FaultSheet.open(overlay, details);
    }
  }

  void edit(Path profile) {
    ProfileSheet.edit(setup, overlay, profile, this::open);
  }

  /// Returns once every run that it held is paused.
  @Override
  public void close() {
    Faults.watch(_ -> {});
    if (scene.getWidth() >= stage.getMinWidth() - 40) {
      memory.put("width", scene.getWidth());
      memory.put("height", scene.getHeight());
    }
    leave("Nixie");
    try {
      for (Thread thread : closing) {
        thread.join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void leave(String title) {
    MainWindow left = window;
    window = null;
    if (left != null) {
      closing.add(Thread.ofPlatform().name("nixie-close").start(left::close));
    }
    memory.save();
    overlay = new Overlay();
    scene.setRoot(overlay);
    stage.setTitle(title);
  }

  /// A key held a moment too long must not open a sheet and confirm it as well.
  private void dropRepeatedEnter(KeyEvent event) {
    if (event.getCode() == KeyCode.ENTER) {
      boolean pressed = event.getEventType() == KeyEvent.KEY_PRESSED;
      if (pressed && enterHeld) {
        event.consume();
      }
      enterHeld = pressed;
    }
  }
}
