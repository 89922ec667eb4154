package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Theme;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.util.Map;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import org.jspecify.annotations.Nullable;

/// The open profile's name, and under it the other profiles, its editor and the theme.
final class ProfileMenu extends MenuButton {
  private final Shell shell;
  private final Workbench bench;
  private final @Nullable Path file;

  ProfileMenu(Workbench bench, Shell shell, @Nullable Path file) {
    super(Parts.safe(bench.console().name()));
    this.shell = shell;
    this.bench = bench;
    this.file = file;
    setId("profile-menu");
    setMnemonicParsing(false);
    getStyleClass().add(Styles.FLAT);
    fill(Map.of());
    bench.worker().submit(_ -> bench.setup().profiles(), this::fill);
  }

  private void fill(Map<String, Path> saved) {
    getItems().clear();
    saved.forEach((name, other) -> {
      if (!other.equals(file)) {
        add("Switch to " + name, () -> shell.open(other));
      }
    });
    if (file != null) {
      add("Edit this profile…", () -> shell.edit(file));
    }
    add("All profiles, or a new one…", shell::welcome);
    getItems().add(new SeparatorMenuItem());
    var themes = new ToggleGroup();
    for (Theme.Choice choice : Theme.Choice.values()) {
      var item = new RadioMenuItem(Words.capitalised(Words.name(choice)) + " theme");
      item.setToggleGroup(themes);
      item.setSelected(choice == Theme.chosen(bench.memory()));
      item.setOnAction(_ -> Theme.choose(bench.memory(), choice));
      getItems().add(item);
    }
  }

  private void add(String text, Runnable action) {
    var item = new MenuItem(Parts.safe(text));
    item.setMnemonicParsing(false);
    item.setOnAction(_ -> action.run());
    getItems().add(item);
  }
}
