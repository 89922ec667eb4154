package dev.nixie.ui.kit;

import static java.util.stream.Collectors.joining;

import dev.nixie.wording.Words;
import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import javafx.application.Application;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.Window;

/// The parts that sheets with a long text or a file share.
public final class Sheets {
  private Sheets() {}

  public static TextArea code(String id, String name, String text, int rows, boolean editable) {
    var area =
        new TextArea(editable ? text : text.lines().map(Words::visible).collect(joining("\n")));
    area.setId(id);
    area.setEditable(editable);
    area.setWrapText(true);
    area.setPrefRowCount(rows);
    // None of these holds a tab, so the key moves on, as it does everywhere else.
    Parts.onKey(area, "Tab", () -> area.requestFocusTraversal(TraversalDirection.NEXT));
    return Parts.named(name, Parts.styled(area, "mono", "code"));
  }

  /// Asks the system's chooser.
  ///
  /// @param saveAs the name to propose; empty to open a file
  public static Optional<Path> file(Node owner, String title, String saveAs) {
    var chooser = new FileChooser();
    chooser.setTitle(title);
    chooser.setInitialFileName(saveAs);
    Window window = owner.getScene().getWindow();
    return Optional.ofNullable(
            saveAs.isEmpty() ? chooser.showOpenDialog(window) : chooser.showSaveDialog(window))
        .map(File::toPath);
  }

  /// A field for a path, beside a button for the chooser.
  public static HBox path(TextField field, String saveAs) {
    return Parts.row(
        8,
        Parts.wide(field),
        Parts.button(
            field.getId() + "-browse",
            "Browse…",
            () ->
                file(field, field.getPromptText(), saveAs)
                    .ifPresent(path -> field.setText(path.toString()))));
  }

  /// Says a problem in place, or takes no room.
  public static void say(Label label, String problem) {
    Tone.BAD.on(label).setText(Parts.safe(problem));
    Parts.show(label, !problem.isEmpty());
  }

  public static Label problem(String id) {
    Label label = Parts.paragraph("", "toned");
    label.setId(id);
    say(label, "");
    return label;
  }

  /// In the user's browser.
  public static void browse(URI link) {
    new Application() {
      @Override
      public void start(Stage unused) {}
    }.getHostServices().showDocument(link.toASCIIString());
  }
}
