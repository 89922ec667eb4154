package dev.nixie.ui.triage;

import dev.nixie.letter.Mask;
import dev.nixie.letter.Totals;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Likeness;
import dev.nixie.triage.Matches;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import javafx.geometry.HPos;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// What the listed letters have in common, and how they split by a field.
final class InsightSheet extends VBox {
  private static final int VALUES_SHOWN = 50;

  private record Part(String value, int count, Totals amounts) {}

  private final Matches letters;
  private final Mask mask;
  private final Consumer<Field.Is> chosen;
  private final GridPane traits = Parts.styled(new GridPane(), "traits");
  private final Label method = Parts.paragraph("Reading payloads…", "muted", "small");
  private final ComboBox<String> field = new ComboBox<>();
  private final VBox parts = new VBox(2);
  private final Latest reader = new Latest(method::setText);
  private final Latest splitter = new Latest(why -> parts.getChildren().setAll(Tone.BAD.line(why)));

  /// @param chosen told of the value whose letters the operator wants to see
  InsightSheet(
      String name, Mask mask, Matches letters, Consumer<Field.Is> chosen, Runnable dismiss) {
    super(12);
    this.letters = letters;
    this.mask = mask;
    this.chosen = chosen;
    Runnable close =
        () -> {
          reader.cancel();
          dismiss.run();
        };
    traits.setId("traits");
    parts.setId("parts");
    field.setId("split-field");
    Parts.named("Field to split by", field);
    field.setEditable(true);
    field.setPromptText("A field, such as /source");
    field.setMaxWidth(Double.MAX_VALUE);
    field.getItems().addAll(Field.NAMED.subList(1, Field.NAMED.size()));
    field.valueProperty().subscribe((_, typed) -> split(typed));
    getChildren()
        .addAll(
            new VBox(
                2,
                Parts.paragraph(
                    "What " + Words.letters(letters.count()) + " have in common", "title"),
                Parts.paragraph(name, "muted")),
            Parts.scrolling(traits, 210),
            method,
            new Separator(),
            Parts.row(
                12,
                Parts.fixed("Split by", "strong"),
                Parts.wide(field),
                Parts.button("insight-close", "Close", close)),
            Parts.scrolling(parts, 140));
    Parts.onKey(this, "Esc", close);
    reader.submit(letters::likeness, this::show);
  }

  private void show(Likeness likeness) {
    boolean compared = likeness.compared() > 0;
    traits.addRow(
        0,
        new Label(),
        new Label(),
        figure("These", "muted"),
        figure(compared ? "Others" : "", "muted"));
    for (Likeness.Trait trait : likeness.traits()) {
      String weight = compared && trait.setsApart() ? "strong" : "muted";
      Label says = Parts.label(trait.says(), "mono", weight);
      GridPane.setHgrow(says, Priority.ALWAYS);
      traits.addRow(
          traits.getRowCount(),
          Parts.label(trait.field(), "mono", weight),
          says,
          figure(Words.percent(trait.share()), weight),
          figure(compared ? Words.percent(trait.others()) : "", weight));
    }
    method.setText(
        (compared && likeness.traits().stream().noneMatch(Likeness.Trait::setsApart)
                ? "Nothing in their payloads sets them apart. "
                : "")
            + likeness.method());
    field.getItems().addAll(likeness.fields());
  }

  private void split(@Nullable String typed) {
    if (typed == null || typed.isBlank()) {
      return;
    }
    Field by = Field.parse(typed);
    parts.getChildren().setAll(Parts.label("Reading…", "muted"));
    splitter.submit(
        _ -> parts(by),
        all -> {
          parts.getChildren().clear();
          for (Part part : all.subList(0, Math.min(VALUES_SHOWN, all.size()))) {
            Button value =
                Parts.button(
                    "part",
                    Parts.safe(
                        part.value().isEmpty()
                            ? "(missing)"
                            : Words.clipped(mask.value(by.name(), part.value()), 36)),
                    () -> chosen.accept(new Field.Is(by, part.value())),
                    "link");
            parts
                .getChildren()
                .add(
                    Parts.row(
                        12,
                        Parts.fixed(Words.number(part.count()), "count-column"),
                        value,
                        Parts.gap(),
                        Parts.label(part.amounts().toString(), "muted")));
          }
          if (all.size() > VALUES_SHOWN) {
            parts
                .getChildren()
                .add(
                    Parts.label(
                        "… and " + Words.count(all.size() - VALUES_SHOWN, "other value"), "muted"));
          }
        });
  }

  private List<Part> parts(Field by) {
    var byValue = new LinkedHashMap<String, Part>();
    for (Group group : letters.groups(by, Instant.now())) {
      byValue.merge(
          group.value(),
          new Part(group.value(), group.count(), group.amounts()),
          (one, other) ->
              new Part(one.value, one.count + other.count, one.amounts.plusAll(other.amounts)));
    }
    return byValue.values().stream()
        .sorted(Comparator.comparingInt(Part::count).reversed())
        .toList();
  }

  private static Label figure(String text, String style) {
    Label label = Parts.fixed(text, style);
    GridPane.setHalignment(label, HPos.RIGHT);
    return label;
  }
}
