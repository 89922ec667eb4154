package dev.nixie.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/// Asks for a note before something that is not about single letters goes into the log.
public final class NoteSheet extends VBox {
  private final Overlay overlay;
  private final TextField note;
  private final StringProperty problem = new SimpleStringProperty("");

  /// @param verb on its button, and in lower case the start of its controls' ids
  public NoteSheet(
      Overlay overlay,
      String title,
      String text,
      String verb,
      String prompt,
      Consumer<String> confirmed) {
    super(14);
    this.overlay = overlay;
    String id = verb.toLowerCase(Locale.ROOT);
    note = Parts.field(id + "-note", prompt);
    Runnable go =
        () -> {
          overlay.closeSheet();
          confirmed.accept(note.getText());
        };
    Button confirm = Parts.button(id + "-confirm", verb, go, Styles.ACCENT);
    ObservableValue<String> missing =
        Bindings.createStringBinding(
            () ->
                !problem.get().isEmpty()
                    ? problem.get()
                    : note.getText().isBlank() ? "A note is needed. It goes into the log." : "",
            problem,
            note.textProperty());
    confirm.disableProperty().bind(missing.map(why -> !why.isEmpty()));
    note.setOnAction(_ -> confirm.fire());
    Label hint = Parts.paragraph("", "muted", "small");
    hint.textProperty().bind(missing);
    Button cancel = Parts.button(id + "-cancel", "Cancel", overlay::closeSheet);
    getChildren()
        .addAll(
            Parts.paragraph(title, "title"),
            Parts.paragraph(text),
            note,
            Parts.row(8, Parts.wide(hint), cancel, confirm));
    Parts.onKey(this, "Esc", overlay::closeSheet);
  }

  /// Puts more fields before the note.
  ///
  /// @param whyNot what is wrong with them, or nothing
  public NoteSheet asking(Node fields, ObservableValue<String> whyNot) {
    getChildren().add(getChildren().indexOf(note), fields);
    problem.bind(whyNot);
    return this;
  }

  public void open() {
    overlay.open(this);
    note.requestFocus();
  }
}
