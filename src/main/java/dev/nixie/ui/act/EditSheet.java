package dev.nixie.ui.act;

import atlantafx.base.theme.Styles;
import dev.nixie.letter.Action;
import dev.nixie.payload.Edit;
import dev.nixie.problem.Problem;
import dev.nixie.ui.kit.Parts;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.function.Consumer;
import javafx.collections.FXCollections;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// Asks for the changes that a fix makes to many letters. The plan then previews and validates
/// them.
final class EditSheet extends VBox {
  private static final List<Edit.Op> OFFERED =
      List.of(Edit.Op.REPLACE, Edit.Op.SET, Edit.Op.SWAP, Edit.Op.REMOVE);

  private final VBox rows = new VBox(8);
  private final Label hint = Parts.paragraph("", "muted", "small");
  private final Button preview;

  /// @param edit what to begin with, if anything
  EditSheet(int letters, @Nullable Edit edit, Consumer<Edit> chosen, Runnable dismiss) {
    super(14);
    preview = Parts.button("edit-preview", "Preview…", () -> chosen.accept(edit()), Styles.ACCENT);
    getChildren()
        .addAll(
            Parts.paragraph(Action.FIX.title(Words.letters(letters)), "title"),
            Parts.paragraph(
                "Each letter is checked against the rules after the edit. One that it does not fit is left out."),
            Parts.scrolling(rows, 260),
            Parts.button("edit-add", "Add another change", () -> add(null), "link"),
            Parts.row(
                8, Parts.wide(hint), Parts.button("edit-cancel", "Cancel", dismiss), preview));
    if (edit == null) {
      add(null);
    } else {
      edit.steps().forEach(this::add);
    }
    Parts.onKey(this, "Esc", dismiss);
    Parts.onKey(this, "Shortcut+Enter", preview::fire);
  }

  void focusFirst() {
    ((StepRow) rows.getChildren().getFirst()).pointer.requestFocus();
  }

  private void add(Edit.@Nullable Step step) {
    rows.getChildren().add(new StepRow(step));
    check();
  }

  private Edit edit() {
    return new Edit(rows.getChildren().stream().map(row -> ((StepRow) row).step()).toList());
  }

  private void check() {
    String problem;
    try {
      problem = edit().steps().isEmpty() ? "Add a change." : "";
    } catch (Problem e) {
      problem = Problem.describe(e);
    }
    hint.setText(Parts.safe(problem));
    preview.setDisable(!problem.isEmpty());
  }

  private static String label(Edit.Op op) {
    return switch (op) {
      case REPLACE -> "Replace in";
      case SWAP -> "Set, if it is";
      default -> Words.capitalised(Words.name(op));
    };
  }

  private final class StepRow extends HBox {
    final TextField pointer = Parts.field("edit-pointer", "/field");
    private final ComboBox<String> op =
        new ComboBox<>(
            FXCollections.observableArrayList(OFFERED.stream().map(EditSheet::label).toList()));
    private final TextField old = Parts.field("edit-old", "Old text");
    private final TextField value = Parts.field("edit-value", "New value");

    StepRow(Edit.@Nullable Step step) {
      super(6);
      op.setId("edit-op");
      Parts.named("Change", op);
      op.setMinWidth(128);
      op.setValue(label(step == null ? Edit.Op.REPLACE : step.op()));
      if (step != null) {
        pointer.setText(step.pointer());
        old.setText(step.old());
        value.setText(step.value());
      }
      for (TextField field : List.of(pointer, old, value)) {
        Parts.wide(Parts.styled(field, "mono")).setPrefColumnCount(6);
        field.textProperty().subscribe(EditSheet.this::check);
        field.setOnAction(_ -> preview.fire());
      }
      op.valueProperty().subscribe(_ -> arrange());
      Button drop =
          Parts.button(
              "edit-drop",
              "✕",
              () -> {
                rows.getChildren().remove(this);
                check();
              },
              Styles.FLAT);
      drop.setAccessibleText("Drop this change");
      getChildren().addAll(op, pointer, old, value, drop);
    }

    Edit.Step step() {
      if (pointer.getText().isBlank() && old.getText().isEmpty()) {
        throw new Problem("Name a field, as in /amount.");
      }
      return new Edit.Step(
          op(),
          pointer.getText().strip(),
          old.isVisible() ? old.getText() : "",
          value.isVisible() ? value.getText() : "");
    }

    private Edit.Op op() {
      return OFFERED.stream()
          .filter(one -> label(one).equals(op.getValue()))
          .findFirst()
          .orElseThrow();
    }

    private void arrange() {
      boolean text = op() == Edit.Op.REPLACE;
      old.setPromptText(text ? "this text" : "missing");
      value.setPromptText(text ? "by this" : "to this JSON");
      Parts.show(old, text || op() == Edit.Op.SWAP);
      Parts.show(value, op() != Edit.Op.REMOVE);
      check();
    }
  }
}
