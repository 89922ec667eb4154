package dev.nixie.ui.setup;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Setup;
import dev.nixie.problem.Problem;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.apache.commons.io.FilenameUtils;

/// A profile's text: someone else's, to be approved, or one's own, to be edited.
public final class ProfileSheet extends VBox {
  private final TextArea text;
  private final Label problem = Sheets.problem("profile-problem");
  private final Latest worker = new Latest(why -> Sheets.say(problem, why));

  private ProfileSheet(Overlay overlay, String title, String advice, boolean editable) {
    super(12);
    text = Sheets.code("profile-text", "Profile", "", 17, editable);
    getChildren()
        .addAll(
            new VBox(2, Parts.paragraph(title, "title"), Parts.paragraph(advice, "muted")),
            text,
            problem);
    Parts.onKey(this, "Esc", overlay::closeSheet);
  }

  public static void edit(Setup setup, Overlay overlay, Path file, Consumer<Path> saved) {
    var sheet =
        new ProfileSheet(
            overlay,
            "Edit " + file.getFileName(),
            "It is checked before it is saved. Saving reopens it, and pauses this window's runs.",
            true);
    Button save =
        Parts.button(
            "profile-save",
            "Save",
            () -> {
              String edited = sheet.text.getText();
              sheet.worker.submit(
                  _ -> {
                    setup.rewrite(file, edited);
                    return file;
                  },
                  saved);
            },
            Styles.ACCENT);
    save.setDisable(true);
    sheet.open(overlay, Parts.gap(), save);
    sheet.worker.submit(
        _ -> read(file),
        content -> {
          sheet.text.setText(content);
          save.setDisable(false);
        });
  }

  /// Nothing is saved, and so nothing runs, until its text has been shown and approved.
  static void adopt(Setup setup, Overlay overlay, Consumer<Path> saved) {
    var sheet =
        new ProfileSheet(
            overlay,
            "Import a profile",
            "Nixie will log in to its servers as you, and run its SQL with your rights. Read it first.",
            false);
    TextField path = Parts.field("import-file", "The profile's file");
    TextField name = Parts.field("import-name", "A name for it");
    var reviewed = new SimpleStringProperty("");
    path.textProperty()
        .subscribe((_, typed) -> {
          reviewed.set("");
          sheet.text.clear();
          Sheets.say(sheet.problem, "");
          name.setText(FilenameUtils.getBaseName(typed.strip()));
          sheet.worker.submit(
              _ -> setup.review(Path.of(typed.strip())),
              whole -> {
                sheet.text.setText(whole.lines().map(Words::visible).collect(joining("\n")));
                reviewed.set(whole);
              });
        });
    Button approve =
        Parts.button(
            "profile-approve",
            "Approve and open",
            () -> {
              String called = name.getText();
              String whole = reviewed.get();
              sheet.worker.submit(_ -> setup.adopt(called, whole), saved);
            },
            Styles.ACCENT);
    approve.disableProperty().bind(reviewed.isEmpty());
    sheet.getChildren().add(1, Sheets.path(path, ""));
    sheet.open(overlay, Parts.wide(name), approve);
    path.requestFocus();
  }

  private void open(Overlay overlay, Node left, Button confirm) {
    getChildren()
        .add(
            Parts.row(
                8, left, Parts.button("profile-cancel", "Cancel", overlay::closeSheet), confirm));
    overlay.open(this, 820);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }
}
