package dev.nixie.ui.setup;

import dev.nixie.console.Setup;
import dev.nixie.discovery.Survey;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// One server that has answered: what was found on it, each with a tick or a way to map it.
final class ServerCard extends VBox {
  final Survey server;
  private final Setup setup;
  private final Overlay overlay;
  private final Runnable changed;
  private final VBox rows = new VBox(6);
  private final Map<String, HBox> byName = new HashMap<>();
  private final Map<String, Map<String, Object>> ticked = new LinkedHashMap<>();

  ServerCard(Survey server, Setup setup, Overlay overlay, Runnable changed) {
    super(10);
    this.server = server;
    this.setup = setup;
    this.overlay = overlay;
    this.changed = changed;
    getStyleClass().add("card");
    getChildren().addAll(Tone.GOOD.line(server.title()), rows);
    server.candidates().forEach(this::show);
    if (server.candidates().isEmpty()) {
      getChildren()
          .add(
              Parts.paragraph(
                  "Nothing here looks like dead letters by its name or columns.", "muted"));
    }
    if (!server.others().isEmpty()) {
      var others = new ComboBox<>(FXCollections.observableArrayList(server.others()));
      others.setId("others");
      others.setPromptText(
          (server.isDatabase() ? "Map another " : "Add another ") + server.kind().part());
      Parts.named(others.getPromptText(), others);
      others
          .valueProperty()
          .subscribe((_, name) -> {
            show(
                new Survey.Candidate(
                    name,
                    server.isDatabase() ? "needs a mapping" : server.kind().part(),
                    "",
                    server.isDatabase() ? Map.of() : Map.of(server.kind().part(), name)));
            changed.run();
          });
      getChildren().add(others);
    }
  }

  List<Map<String, Object>> chosen() {
    return List.copyOf(ticked.values());
  }

  private void show(Survey.Candidate found) {
    var tick = new CheckBox(Parts.safe(found.name()));
    tick.setMnemonicParsing(false);
    tick.setDisable(found.source().isEmpty());
    tick.setSelected(!found.source().isEmpty());
    tick.selectedProperty()
        .subscribe(on -> ticked.compute(found.name(), (_, _) -> on ? found.source() : null));
    tick.setOnAction(_ -> changed.run());
    HBox row = byName.computeIfAbsent(found.name(), _ -> Parts.row(12));
    row.getChildren().setAll(tick, Parts.fixed(found.what(), "badge"));
    if (server.isDatabase() && !found.source().containsKey("preset")) {
      row.getChildren()
          .add(
              Parts.button(
                  "map",
                  "Map it…",
                  () ->
                      MappingSheet.open(
                          setup,
                          overlay,
                          server,
                          found.name(),
                          mapped -> {
                            show(mapped);
                            changed.run();
                          }),
                  "link"));
    }
    row.getChildren().addAll(Parts.gap(), Parts.fixed(found.count(), "strong"));
    if (row.getParent() == null) {
      rows.getChildren().add(row);
    }
  }
}
