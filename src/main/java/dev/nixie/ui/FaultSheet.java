package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/// Shows an unexpected error above whatever is open, which stays as it was.
final class FaultSheet {
  private FaultSheet() {}

  static void open(Overlay overlay, String details) {
    Button copy = Parts.button("copy-fault", "Copy details", () -> Parts.copy(details));
    copy.addEventHandler(ActionEvent.ACTION, _ -> copy.setText("Copied"));
    Button close = Parts.button("close-fault", "Carry on", overlay::closeAlert, Styles.ACCENT);
    TextArea text = Sheets.code("fault-details", "Details", details, 12, false);
    text.setWrapText(false);

    var sheet =
        new VBox(
            12,
            Parts.label("Nixie hit an unexpected error", "title"),
            Parts.paragraph(
                "If you were acting on letters, the Audit tab shows what took effect. Please report this with the details below. They hold no payload or password, and are in the log file too."),
            text,
            Parts.row(8, copy, Parts.gap(), close));
    Parts.onKey(sheet, "Esc", overlay::closeAlert);
    overlay.alert(sheet);
    close.requestFocus();
  }
}
