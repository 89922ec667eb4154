package dev.nixie.ui.kit;

import dev.nixie.payload.Diff;
import dev.nixie.wording.Words;
import javafx.scene.layout.VBox;

/// A diff, with removed and added lines marked by sign and colour.
public final class DiffView extends VBox {
  public DiffView() {
    getStyleClass().add("diff");
  }

  public void show(Diff diff) {
    getChildren()
        .setAll(
            diff.lines().stream()
                .map(line -> Parts.paragraph(line.text(), "mono", Words.name(line.change())))
                .toList());
    Parts.show(this, !diff.lines().isEmpty());
  }
}
