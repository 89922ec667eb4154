package dev.nixie.ui.inspect;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.nixie.letter.Bytes;
import dev.nixie.payload.Decoded;
import dev.nixie.ui.kit.DiffView;
import dev.nixie.ui.kit.Parts;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.jspecify.annotations.Nullable;

/// The payload, to read or to edit, and under an edit its live diff.
final class PayloadPane extends VBox {
  private final CodeArea area = new CodeArea();
  private final DiffView diff = new DiffView();
  private final ScrollPane diffPane = Parts.scrolling(diff, 104);
  private final Label remark = Parts.paragraph("", "muted", "small");
  private final Button copy;
  private final HBox footer;
  private final ToggleButton hex = new ToggleButton("Hex");
  private @Nullable Shown reading;
  private boolean loading;

  /// @param edited told of each change that the operator makes
  PayloadPane(Consumer<String> edited, Runnable copyWhole) {
    super(6);
    area.setId("payload");
    area.setAccessibleText("Payload");
    area.setWrapText(true);
    area.setEditable(false);
    area.textProperty()
        .addListener((_, _, text) -> {
          if (!loading) {
            edited.accept(text);
          }
        });
    // Tab leaves the editor, as it does every other control.
    Parts.onKey(area, "Tab", () -> area.requestFocusTraversal(TraversalDirection.NEXT));
    Parts.onKey(area, "Shift+Tab", () -> area.requestFocusTraversal(TraversalDirection.PREVIOUS));
    copy = Parts.button("copy-payload", "Copy all of it", copyWhole, Styles.SMALL);
    hex.setId("show-hex");
    Parts.styled(hex, Styles.SMALL).setMinWidth(USE_PREF_SIZE);
    hex.setOnAction(_ -> Optional.ofNullable(reading).ifPresent(this::read));
    footer = Parts.row(8, Parts.wide(remark), copy, hex);
    diff.setId("live-diff");
    var frame = Parts.styled(new StackPane(new VirtualizedScrollPane<>(area)), "code-frame");
    frame.setMinHeight(60);
    getChildren().addAll(Parts.tall(frame), diffPane, footer);
    clear();
  }

  /// The text is hidden and not removed, which would lay the editor out twice for each letter.
  void clear() {
    area.setVisible(false);
    area.setEditable(false);
    Parts.show(diffPane, false);
    say("", false);
  }

  void read(Shown shown) {
    Bytes payload = shown.inspection().payload();
    Highlight text = hex.isSelected() ? Highlight.plain(shown.hex()) : shown.payload();
    load(text.text(), false);
    colour(text);
    if (payload == null) {
      boolean read = shown.inspection().dossier().letter() != null;
      say(
          read
              ? "It has no payload: the value is null."
              : "There is no payload to show. Only a dead or closed letter's is read.",
          false);
      return;
    }
    String size = Words.count(payload.size(), "byte");
    say(
        Words.dotted(
            shown.decoded().label(), shown.cut() ? "Cut short. It has " + size + "." : size),
        shown.cut());
    reading = shown;
    Parts.show(hex, shown.decoded().format() != Decoded.Format.HEX);
  }

  void edit(String text, List<String> locked) {
    load(text, true);
    String names = locked.stream().map(at -> at.substring(1)).collect(joining(", "));
    say(locked.isEmpty() ? "" : "Locked: " + names, false);
  }

  void review(Draft.Review review) {
    colour(review.highlight());
    diff.show(review.diff());
    Parts.show(diffPane, !review.diff().lines().isEmpty());
  }

  void focus() {
    area.requestFocus();
  }

  private void load(String text, boolean editable) {
    area.setVisible(true);
    area.setEditable(editable);
    area.pseudoClassStateChanged(PseudoClass.getPseudoClass("editing"), editable);
    if (!editable) {
      Parts.show(diffPane, false);
    }
    if (!area.getText().equals(text)) {
      loading = true;
      area.replaceText(text);
      area.moveTo(0);
      area.showParagraphAtTop(0);
      area.getUndoManager().forgetHistory();
      loading = false;
    }
  }

  private void colour(Highlight highlight) {
    if (area.getText().equals(highlight.text())) {
      area.setStyleSpans(0, highlight.spans());
    }
  }

  private void say(String text, boolean offerCopy) {
    reading = null;
    Parts.show(hex, false);
    remark.setText(Parts.safe(text));
    Parts.show(footer, !text.isEmpty());
    Parts.show(copy, offerCopy);
  }
}
