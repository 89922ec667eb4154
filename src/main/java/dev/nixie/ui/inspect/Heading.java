package dev.nixie.ui.inspect;

import dev.nixie.letter.Facts;
import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.net.URI;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The top of the inspector: which letter this is, and what to do about it.
final class Heading extends VBox {
  private final Label title = Parts.label("", "title", "mono");
  private final Label badge = Parts.fixed("", "badge");
  private final Label subtitle = Parts.label("", "muted");
  private final Label advice = Parts.paragraph("", "card", "advice");

  private final FlowPane links = new FlowPane(14, 0);

  Heading() {
    title.setId("letter-title");
    badge.setId("letter-badge");
    advice.setId("advice");
    setSpacing(8);
    getChildren().addAll(new VBox(2, Parts.row(8, title, badge), subtitle, links), advice);
    link(Map.of(), null);
  }

  void show(Row row) {
    Facts facts = row.shown();
    title.setText(Parts.safe(row.title()));
    if (row.state() == State.OPEN) {
      ReasonClass type = row.reasonClass();
      Tone.of(type).on(badge).setText(Tone.shape(type) + " " + Words.capitalised(Words.name(type)));
    } else {
      Tone.of(row.state()).on(badge).setText(Words.capitalised(row.standing().label()));
    }
    String tries =
        switch (facts.attempts()) {
          case 0 -> "";
          case 1 -> "died on its first try";
          default -> "died after " + Words.number(facts.attempts()) + " tries";
        };
    subtitle.setText(
        Parts.safe(
            Words.dotted(row.origin().name(), Words.unqualified(facts.reasonOrNone()), tries)));
  }

  /// @param reveal null where nothing is masked
  void link(Map<String, URI> targets, @Nullable Runnable reveal) {
    links.getChildren().clear();
    if (reveal != null) {
      links
          .getChildren()
          .add(Parts.button("reveal", "Reveal what is masked (logged)", reveal, "link"));
    }
    targets.forEach((label, target) -> {
      Button link =
          Parts.button("link", Parts.safe(label + " ↗"), () -> Sheets.browse(target), "link");
      link.setTooltip(new Tooltip(Parts.safe(String.valueOf(target.getHost()))));
      links.getChildren().add(link);
    });
    Parts.show(links, !links.getChildren().isEmpty());
  }

  void advise(String text) {
    advice.setText(Parts.safe(text));
    Parts.show(advice, !text.isEmpty());
  }
}
