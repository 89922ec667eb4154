package dev.nixie.ui.triage;

import static java.util.Objects.requireNonNull;

import dev.nixie.console.Exports;
import dev.nixie.letter.Action;
import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.kit.ExportSheet;
import dev.nixie.ui.kit.NoteSheet;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// What can be done with all the listed letters: understand them, fix them, reclassify their
/// reason.
final class GroupTools extends HBox {
  private final Workbench bench;
  private final ActionFlow flow;
  private final Consumer<Selection> narrow;
  private final Button insight = Parts.button("insight", "In common…", this::explain, "link");
  private final Button fixAll =
      Parts.button("fix-all", "Fix all…", () -> actOnAll(Action.FIX), "link");
  private final Button classify = Parts.button("classify", "Reclassify…", this::reclassify, "link");
  private final Button export = Parts.button("export-letters", "Export…", this::export, "link");
  private @Nullable Picture picture;

  /// @param narrow shows a part of the group
  GroupTools(Workbench bench, ActionFlow flow, Consumer<Selection> narrow, Node keyArea) {
    super(14);
    this.bench = bench;
    this.flow = flow;
    this.narrow = narrow;
    setAlignment(Pos.CENTER_RIGHT);
    getChildren().addAll(insight, fixAll, classify, export);
    getChildren().forEach(button -> Parts.show(button, false));
    Parts.onKey(keyArea, "Shortcut+I", insight::isVisible, insight::fire);
  }

  void show(Picture next) {
    picture = next;
    Parts.show(insight, next.matching() > 1);
    Parts.show(export, next.matching() > 0);
    Parts.show(fixAll, next.isActionable());
    Parts.show(classify, next.matching() > 0 && next.scope().reasons().size() == 1);
  }

  void actOnAll(Action action) {
    Picture now = requireNonNull(picture);
    bench
        .worker()
        .submit(
            _ -> now.matches().sorted(Sort.OLDEST_FIRST),
            rows -> flow.startAll(action, rows, now.selection()));
  }

  private void export() {
    Matches letters = requireNonNull(picture).matches();
    var sheet = new ExportSheet(bench, "Export " + Words.letters(letters.count()));
    sheet.offer(
        "With their payloads, as JSON Lines",
        "letters.jsonl",
        (exports, file) ->
            Exports.write(
                file, lines -> exports.letters(letters.sorted(Sort.OLDEST_FIRST), lines)));
    sheet.open();
  }

  private void explain() {
    Picture now = requireNonNull(picture);
    Selection scope = now.scope();
    Overlay overlay = bench.overlay();
    overlay.open(
        new InsightSheet(
            Words.dotted(scope.source(), String.join(", ", scope.reasons())),
            bench.console().mask(),
            now.matches(),
            value -> {
              overlay.closeSheet();
              narrow.accept(scope.having(value));
            },
            overlay::closeSheet));
  }

  private void reclassify() {
    Picture now = requireNonNull(picture);
    String source = now.scope().source();
    String reason = now.scope().reasons().iterator().next();
    ReasonClass present = now.listing().getFirst().reasonClass();
    var types = new ToggleGroup();
    var choices = new VBox(8);
    for (ReasonClass type : ReasonClass.values()) {
      var choice = new RadioButton(meaning(type));
      choice.setId("class-" + Words.name(type));
      choice.setUserData(type);
      choice.setToggleGroup(types);
      choice.setSelected(type == present);
      choices.getChildren().add(choice);
    }
    new NoteSheet(
            bench.overlay(),
            "Reclassify " + Words.unqualified(reason),
            "This holds in " + source + " for the whole team, and for every autopilot.",
            "Reclassify",
            "Why? The review will read this",
            note ->
                classify(
                    source, reason, (ReasonClass) types.getSelectedToggle().getUserData(), note))
        .asking(
            choices,
            types
                .selectedToggleProperty()
                .map(chosen -> chosen.getUserData() == present ? "Choose another class." : ""))
        .open();
  }

  private void classify(String source, String reason, ReasonClass type, String note) {
    bench
        .worker()
        .submit(
            _ -> {
              bench.console().classify(source, reason, type, note);
              return type;
            },
            _ -> {
              bench
                  .overlay()
                  .tell(
                      Words.unqualified(reason) + " is now " + Words.name(type) + " for everyone.");
              bench.watch().catchUp();
            });
  }

  private static String meaning(ReasonClass type) {
    return switch (type) {
      case PERMANENT -> "Permanent: unchanged, it fails again";
      case TRANSIENT -> "Transient: safe to revive, also by an autopilot";
      case UNKNOWN -> "Unknown: look first";
    };
  }
}
