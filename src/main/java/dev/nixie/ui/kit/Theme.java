package dev.nixie.ui.kit;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.text.Font;

/// Fonts and colours. The fonts travel with the program, so that columns fit on every machine.
public final class Theme {
  private static final List<String> FONTS =
      List.of(
          "inter/Inter-Regular.otf",
          "inter/Inter-Bold.otf",
          "jetbrains_mono/JetBrainsMono-Regular.ttf",
          "jetbrains_mono/JetBrainsMono-Bold.ttf");

  private static final AtomicBoolean FONTS_LOADED = new AtomicBoolean();

  private Theme() {}

  /// What the operator wants.
  public enum Choice {
    SYSTEM,
    LIGHT,
    DARK
  }

  /// What can be done before there is a window.
  public static void preload() {
    loadFonts();
    apply(Choice.SYSTEM);
  }

  private static void loadFonts() {
    if (FONTS_LOADED.compareAndSet(false, true)) {
      FONTS.forEach(font -> Font.loadFont(url("/com/formdev/flatlaf/fonts/" + font), 13));
    }
  }

  public static void install(Scene scene, Memory memory) {
    loadFonts();
    Platform.getPreferences().colorSchemeProperty().subscribe(_ -> apply(chosen(memory)));
    scene.getStylesheets().add(url("/dev/nixie/ui/nixie.css"));
  }

  public static Choice chosen(Memory memory) {
    return Stream.of(Choice.values())
        .filter(one -> one.name().equals(memory.text("theme")))
        .findFirst()
        .orElse(Choice.SYSTEM);
  }

  public static void choose(Memory memory, Choice choice) {
    memory.put("theme", choice.name());
    apply(choice);
  }

  private static void apply(Choice choice) {
    use(
        switch (choice) {
          case SYSTEM -> Platform.getPreferences().getColorScheme();
          case LIGHT -> ColorScheme.LIGHT;
          case DARK -> ColorScheme.DARK;
        });
  }

  public static void use(ColorScheme scheme) {
    Application.setUserAgentStylesheet(
        (scheme == ColorScheme.DARK ? new PrimerDark() : new PrimerLight())
            .getUserAgentStylesheet());
  }

  private static String url(String resource) {
    return requireNonNull(Theme.class.getResource(resource), resource).toExternalForm();
  }
}
