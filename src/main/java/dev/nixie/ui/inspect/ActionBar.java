package dev.nixie.ui.inspect;

import atlantafx.base.theme.Styles;
import dev.nixie.letter.Action;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The findings that bear on a letter's actions, and the buttons for them.
final class ActionBar extends VBox {
  private static final Map<Action, String> KEYS =
      Map.of(
          Action.REVIVE, "Shortcut+R",
          Action.FIX, "Shortcut+E",
          Action.SKIP, "Shortcut+K",
          Action.SETTLE, "Shortcut+L",
          Action.REOPEN, "Shortcut+O",
          Action.REFERENCE, "Shortcut+D");
  private static final String MAIN_KEY = "Shortcut+Enter";

  private final VBox findings = Parts.styled(new VBox(5), "card");
  private final HBox buttons = Parts.row(8);
  private final Consumer<Action> chosen;
  private final Map<Action, Button> byAction = new EnumMap<>(Action.class);

  /// Each is a window with a scene of its own, too costly to make for every letter.
  private final Map<Action, Tooltip> tips = new EnumMap<>(Action.class);

  private final Set<String> said = new HashSet<>();
  private @Nullable Button main;

  /// @param note stands between the findings and the buttons
  ActionBar(Consumer<Action> chosen, Node note) {
    super(8);
    this.chosen = chosen;
    findings.setId("findings");
    getChildren().addAll(findings, note, buttons);
    setMinHeight(USE_PREF_SIZE);
    clear();
  }

  /// Makes the buttons' keys work anywhere in `area`, while this bar is the one on show.
  void listen(Node area, BooleanSupplier shown) {
    KEYS.forEach(
        (action, keys) -> Parts.onKey(area, keys, shown, () -> fire(byAction.get(action))));
    Parts.onKey(area, MAIN_KEY, shown, () -> fire(main));
  }

  void clear() {
    findings.getChildren().clear();
    buttons.getChildren().clear();
    byAction.clear();
    said.clear();
    main = null;
    Parts.show(findings, false);
  }

  void say(Tone tone, String text) {
    if (said.add(text)) {
      add(tone.line(text));
    }
  }

  void add(Node finding) {
    findings.getChildren().add(finding);
    Parts.show(findings, true);
  }

  /// @param whyNot disables the button, and is said among the findings; or empty
  void offer(Action action, String text, boolean isMain, String whyNot) {
    Button button = Parts.button(Words.name(action), text, () -> chosen.accept(action));
    button.setDisable(!whyNot.isEmpty());
    Optional.ofNullable(KEYS.get(action))
        .ifPresent(keys ->
            button.setTooltip(tips.computeIfAbsent(action, _ -> new Tooltip(display(keys)))));
    byAction.put(action, button);
    if (!whyNot.isEmpty()) {
      say(Tone.BAD, whyNot);
    }
    add(button, isMain);
  }

  void add(Button button, boolean isMain) {
    if (isMain) {
      main = button;
      button.getStyleClass().add(Styles.ACCENT);
      button.setGraphic(Parts.label(display(MAIN_KEY), "key-hint"));
      button.setContentDisplay(ContentDisplay.RIGHT);
      Parts.wide(button).setMaxWidth(Double.MAX_VALUE);
    }
    buttons.getChildren().add(button);
  }

  private static String display(String keys) {
    return KeyCombination.valueOf(keys).getDisplayText().replace("↵", "Enter");
  }

  private void fire(@Nullable Button button) {
    if (button != null) {
      button.fire();
    }
  }
}
