package dev.nixie.ui.inspect;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Line;
import dev.nixie.console.Inspection;
import dev.nixie.letter.Facts;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.List;
import javafx.scene.layout.VBox;

/// What has happened to one letter, oldest first.
final class HistoryPane extends VBox {
  private static final int SHOWN = 100;

  HistoryPane() {
    super(12);
    setId("history");
  }

  void show(Inspection letter) {
    getChildren().clear();
    List<Line> history = letter.story();
    Facts first =
        history.isEmpty()
            ? letter.row() == null ? null : letter.row().facts()
            : requireNonNull(history.getFirst().item()).detail().facts();
    if (first != null) {
      add(
          Tone.PLAIN,
          "Died with " + first.reasonOrNone(),
          first.time() == null ? "" : "received " + Times.full(first.time()),
          "");
    }
    if (history.size() > SHOWN) {
      add(
          Tone.PLAIN,
          Words.count(history.size() - SHOWN, "earlier step"),
          "",
          "See the Audit tab.");
    }
    for (Line line : history.subList(Math.max(0, history.size() - SHOWN), history.size())) {
      Tone tone =
          switch (line.action()) {
            case Line.CONFIRMED -> Tone.GOOD;
            case Line.DIED_AGAIN, Line.NOT_SENT -> Tone.WARNING;
            default -> Tone.BUSY;
          };
      add(
          tone,
          Words.capitalised(line.what()),
          Words.dotted(Times.full(line.at()), "#" + line.seq()),
          line.remarks());
    }
    if (history.isEmpty()) {
      getChildren().add(Parts.paragraph("Nobody has acted on it through Nixie.", "muted"));
    }
  }

  private void add(Tone tone, String what, String when, String remarks) {
    VBox under = Parts.styled(new VBox(2), "history-detail");
    if (!when.isEmpty()) {
      under.getChildren().add(Parts.label(when, "muted", "small"));
    }
    if (!remarks.isEmpty()) {
      under.getChildren().add(Parts.paragraph(remarks));
    }
    getChildren().add(new VBox(2, Parts.styled(tone.line(what), "strong"), under));
  }
}
