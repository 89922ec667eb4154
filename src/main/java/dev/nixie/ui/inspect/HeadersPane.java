package dev.nixie.ui.inspect;

import dev.nixie.letter.Header;
import dev.nixie.ui.kit.Parts;
import dev.nixie.wording.Words;
import java.util.List;
import javafx.scene.layout.VBox;

/// A message's headers in their order, with those apart that a revive leaves out.
final class HeadersPane extends VBox {
  private static final int SHOWN = 100;
  private static final int SHOWN_LINES = 14;

  /// A header as text, worked out off the FX thread.
  record Line(String name, List<String> value, boolean failure) {
    static List<Line> of(List<Header> headers) {
      return headers.stream()
          .map(header ->
              new Line(
                  header.name(),
                  header.text().replace('\t', ' ').lines().toList(),
                  header.failure()))
          .toList();
    }
  }

  HeadersPane() {
    super(8);
    setId("headers");
  }

  void show(List<Line> headers) {
    getChildren().clear();
    section("SENT WITH A REVIVE", headers.stream().filter(one -> !one.failure()).toList());
    section("LEFT OUT OF A REVIVE", headers.stream().filter(Line::failure).toList());
  }

  private void section(String title, List<Line> headers) {
    if (!headers.isEmpty()) {
      getChildren().add(Parts.label(title, "heading"));
    }
    for (Line header : headers.subList(0, Math.min(SHOWN, headers.size()))) {
      var box = new VBox(1, Parts.paragraph(header.name(), "mono", "muted"));
      header.value().stream()
          .limit(SHOWN_LINES)
          .forEach(line -> box.getChildren().add(Parts.paragraph(line, "mono")));
      more(box, header.value().size() - SHOWN_LINES, "more line");
      getChildren().add(box);
    }
    more(this, headers.size() - SHOWN, "more header");
  }

  private static void more(VBox box, int count, String noun) {
    if (count > 0) {
      box.getChildren()
          .add(
              Parts.paragraph(
                  "… and " + Words.count(count, noun) + ", which `nixie show` prints.",
                  "muted",
                  "small"));
    }
  }
}
