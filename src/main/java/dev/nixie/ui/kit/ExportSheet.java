package dev.nixie.ui.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Exports;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import javafx.scene.control.CheckBox;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.Toggle;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.VBox;

/// Asks what to export and where to. It is masked unless the operator says otherwise.
public final class ExportSheet extends VBox {
  private final Workbench bench;
  private final ToggleGroup kinds = new ToggleGroup();
  private final Map<Toggle, BiFunction<Exports, Path, Path>> writers = new HashMap<>();
  private final TextField file = Parts.field("export-file", "The file to write");
  private final CheckBox unmasked =
      new CheckBox("With card numbers, addresses and tokens. This goes into the log");

  public ExportSheet(Workbench bench, String title) {
    super(12);
    this.bench = bench;
    getChildren().add(Parts.paragraph(title, "title"));
  }

  public void offer(String text, String fileName, BiFunction<Exports, Path, Path> writer) {
    var kind = new RadioButton(text);
    kind.setToggleGroup(kinds);
    kind.selectedProperty()
        .subscribe((_, chosen) -> {
          if (chosen) {
            file.setText(
                Path.of(
                        System.getProperty("user.home"),
                        "nixie-"
                            + Instant.now().toString().substring(0, 19).replace(":", "")
                            + "-"
                            + fileName)
                    .toString());
          }
        });
    kind.setSelected(writers.isEmpty());
    writers.put(kind, writer);
    getChildren().add(kind);
  }

  public void open() {
    Overlay overlay = bench.overlay();
    getChildren()
        .addAll(
            Sheets.path(file, "export"),
            unmasked,
            Parts.row(
                8,
                Parts.gap(),
                Parts.button("export-cancel", "Cancel", overlay::closeSheet),
                Parts.button("export-confirm", "Export", this::export, Styles.ACCENT)));
    Parts.onKey(this, "Esc", overlay::closeSheet);
    overlay.open(this);
  }

  private void export() {
    BiFunction<Exports, Path, Path> writer = requireNonNull(writers.get(kinds.getSelectedToggle()));
    String name = file.getText().strip();
    boolean plain = unmasked.isSelected();
    Exports exports = bench.console().exports();
    bench.overlay().closeSheet();
    bench
        .worker()
        .submit(
            _ ->
                writer.apply(
                    plain
                        ? exports.unmasked("An export to " + Path.of(name).getFileName())
                        : exports,
                    Path.of(name)),
            saved -> bench.overlay().tell("Saved as " + saved + "."));
  }
}
