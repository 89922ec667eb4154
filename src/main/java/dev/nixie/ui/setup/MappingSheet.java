package dev.nixie.ui.setup;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Setup;
import dev.nixie.discovery.Proposal;
import dev.nixie.discovery.Survey;
import dev.nixie.letter.Mask;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/// Proposes a mapping for an unknown table, and previews its rows and its SQL with each answer.
final class MappingSheet extends VBox {
  private static final String NONE = "(none)";

  private final Setup setup;
  private final Survey server;
  private final Map<Proposal.Part, ComboBox<String>> boxes = new EnumMap<>(Proposal.Part.class);
  private final VBox rows = new VBox(3);
  private final TextArea sql =
      Sheets.code("mapping-sql", "The SQL that Nixie would run", "", 6, false);
  private final Label hint = Parts.paragraph("", "toned");
  private final Button use;
  private final Latest previewer = new Latest(this::unfit);
  private Proposal proposal;
  private String count = "";

  private MappingSheet(
      Setup setup,
      Survey server,
      Proposal first,
      Consumer<Survey.Candidate> done,
      Runnable dismiss) {
    super(10);
    this.setup = setup;
    this.server = server;
    this.proposal = first;
    String table = first.sketch().table();
    use =
        Parts.button(
            "use-mapping",
            "Use this mapping",
            () -> {
              dismiss.run();
              done.accept(new Survey.Candidate(table, "mapped", count, proposal.mapping()));
            },
            Styles.ACCENT);
    var grid = new GridPane(8, 6);
    for (Proposal.Part part : Proposal.Part.values()) {
      VBox cell =
          new VBox(
              3,
              Parts.label(part.label(), "small", part == Proposal.Part.CLOSE ? "strong" : "muted"),
              box(part));
      GridPane.setHgrow(cell, Priority.ALWAYS);
      grid.add(cell, (boxes.size() - 1) % 6, (boxes.size() - 1) / 6);
    }
    rows.setId("mapping-rows");
    rows.setMinHeight(118);
    hint.setId("mapping-hint");
    getChildren()
        .addAll(
            Parts.paragraph("Map " + table, "title"),
            grid,
            Parts.styled(rows, "card"),
            Parts.label("THE SQL THAT NIXIE WOULD RUN", "heading"),
            sql,
            Parts.row(8, Parts.wide(hint), Parts.button("mapping-cancel", "Cancel", dismiss), use));
    Parts.onKey(this, "Esc", dismiss);
    preview();
  }

  static void open(
      Setup setup, Overlay overlay, Survey server, String table, Consumer<Survey.Candidate> done) {
    new Latest(overlay::complain)
        .submit(
            _ -> Proposal.of(setup.sketch(server, table)),
            first ->
                overlay.open(
                    new MappingSheet(setup, server, first, done, overlay::closeSheet), 940));
  }

  /// A status can be typed, as the catalogue does not know them all.
  private ComboBox<String> box(Proposal.Part part) {
    var box = new ComboBox<String>();
    box.setId("map-" + Words.name(part));
    Parts.named(part.label(), box);
    box.setEditable(part.isValue());
    box.setPromptText(part == Proposal.Part.CLOSE ? "Choose" : NONE);
    box.setPrefWidth(120);
    box.setMaxWidth(Double.MAX_VALUE);
    box.getItems().addAll(proposal.choices(part));
    if (!part.isValue()) {
      box.getItems().addFirst(NONE);
    }
    box.setValue(proposal.get(part).isEmpty() ? null : proposal.get(part));
    box.valueProperty()
        .subscribe((_, answer) -> {
          proposal = proposal.with(part, answer == null || answer.equals(NONE) ? "" : answer);
          if (part == Proposal.Part.STATUS) {
            boxes.forEach((other, values) -> {
              if (other.isValue()) {
                values.setValue(null);
                values.getItems().setAll(proposal.choices(other));
              }
            });
          }
          preview();
        });
    boxes.put(part, box);
    return box;
  }

  private void preview() {
    Proposal asked = proposal;
    use.setDisable(true);
    previewer.submit(
        _ -> setup.preview(server, asked.mapping()),
        preview -> {
          count = preview.count();
          rows.getChildren().setAll(Parts.label(count, "strong"));
          preview
              .letters()
              .forEach(letter ->
                  rows.getChildren()
                      .add(
                          Parts.label(
                              Words.dotted(
                                  letter.title(),
                                  letter.facts().reasonOrNone(),
                                  Mask.USUAL.text(letter.facts().kind()),
                                  Times.full(letter.facts().time())),
                              "mono",
                              "small")));
          sql.setText(
              preview.sql().entrySet().stream()
                  .map(one ->
                      "-- "
                          + one.getKey()
                          + "\n"
                          + Words.visible(one.getValue().replaceAll("\\s*\n\\s*", " ")))
                  .collect(joining("\n")));
          Tone.WARNING.on(hint).setText(asked.problem().orElse(""));
          use.setDisable(asked.problem().isPresent());
        });
  }

  private void unfit(String why) {
    rows.getChildren().clear();
    Tone.BAD
        .on(hint)
        .setText(
            Parts.safe(proposal.sketch().keys().isEmpty() ? proposal.problem().orElse(why) : why));
  }
}
