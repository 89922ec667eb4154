package dev.nixie.ui.audit;

import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.payload.Diff;
import dev.nixie.ui.kit.DiffView;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// One line of the log in full, with the payload before and after a fix.
final class LinePane extends StackPane {
  private final Workbench bench;
  private final Latest worker;

  LinePane(Workbench bench) {
    this.bench = bench;
    this.worker = bench.worker();
    getStyleClass().add("inspector");
    setId("audit-line");
    show(null);
  }

  void show(@Nullable Line line) {
    worker.cancel();
    if (line == null) {
      getChildren()
          .setAll(Parts.emptyState("No entry selected", "Pick one to see who did what, and why."));
      return;
    }
    var diff = new DiffView();
    diff.setId("audit-diff");
    diff.show(Diff.NONE);
    Label remarks = Parts.paragraph(line.remarks(), "card", "advice");
    Parts.show(remarks, !line.remarks().isEmpty());
    var heading =
        new VBox(
            2,
            Parts.paragraph(Words.capitalised(line.what()), "title"),
            Parts.label(Words.dotted("#" + line.seq(), Times.full(line.at())), "muted"));
    getChildren()
        .setAll(Parts.scrolling(new VBox(12, heading, remarks, diff, Parts.facts(facts(line)))));
    worker.submit(_ -> bench.console().audit().diff(line), diff::show);
  }

  private Map<String, String> facts(Line line) {
    var facts = new LinkedHashMap<String, String>();
    facts.put("Source", line.body().source());
    Item item = line.item();
    if (item != null) {
      facts.put("Id", item.letter());
      facts.putAll(bench.console().mask().facts(item.detail().facts()).labelled());
    }
    facts.put("Reference", line.body().ref());
    facts.put("Login", line.user());
    facts.put("From", line.body().osUser() + "@" + line.body().host());
    facts.values().removeIf(String::isEmpty);
    return facts;
  }
}
