package dev.nixie.ui.kit;

import dev.nixie.wording.Words;
import java.util.Map;
import java.util.function.BooleanSupplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/// Small controls, made the same way everywhere.
public final class Parts {
  private static final int MAX_LABEL = 1_000;

  private Parts() {}

  public static Label label(String text, String... styles) {
    var label = new Label(safe(text));
    label.getStyleClass().addAll(styles);
    return label;
  }

  /// A label that wraps, and is never cut short to make room.
  public static Label paragraph(String text, String... styles) {
    Label label = label(text, styles);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    label.setMaxWidth(Double.MAX_VALUE);
    return label;
  }

  /// A label that keeps its width when its row is short of room.
  public static Label fixed(String text, String... styles) {
    Label label = label(text, styles);
    label.setMinWidth(Region.USE_PREF_SIZE);
    return label;
  }

  /// Text from a letter, made harmless and short enough to lay out.
  public static String safe(String text) {
    return Words.visible(Words.clipped(text, MAX_LABEL));
  }

  public static Button button(String id, String text, Runnable action, String... styles) {
    var button = new Button(text);
    button.setId(id);
    button.setMnemonicParsing(false);
    button.setMinWidth(Region.USE_PREF_SIZE);
    button.setOnAction(_ -> action.run());
    button.getStyleClass().addAll(styles);
    return button;
  }

  public static TextField field(String id, String prompt) {
    var field = new TextField();
    field.setId(id);
    field.setPromptText(prompt);
    return named(prompt, field);
  }

  /// Names a field for a screen reader. Its accessible text would be read in place of what it
  /// holds.
  public static <T extends Node> T named(String name, T field) {
    new Label(name).setLabelFor(field);
    return field;
  }

  /// A field under its caption.
  public static VBox captioned(String caption, TextField field) {
    named(caption, field).setPrefColumnCount(6);
    return wide(new VBox(3, label(caption, "muted", "small"), field));
  }

  public static HBox row(double spacing, Node... children) {
    var row = new HBox(spacing, children);
    row.setAlignment(Pos.CENTER_LEFT);
    return row;
  }

  public static Region gap() {
    return wide(new Region());
  }

  public static <T extends Node> T wide(T node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    return node;
  }

  public static <T extends Node> T tall(T node) {
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  public static <T extends Node> T styled(T node, String... styles) {
    node.getStyleClass().addAll(styles);
    return node;
  }

  public static ScrollPane scrolling(Node content) {
    var pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return pane;
  }

  /// As tall as its content, up to a limit.
  public static ScrollPane scrolling(Region content, double maxHeight) {
    ScrollPane pane = scrolling(content);
    pane.setPrefHeight(0);
    // Later, because a size that is set during layout is not laid out.
    content
        .heightProperty()
        .subscribe((_, height) ->
            Platform.runLater(() -> pane.setPrefHeight(Math.min(height.doubleValue(), maxHeight))));
    pane.setMinHeight(Region.USE_PREF_SIZE);
    return pane;
  }

  /// A hidden node takes no room.
  public static void show(Node node, boolean shown) {
    node.setVisible(shown);
    node.setManaged(shown);
  }

  /// What a pane says when it has nothing else to show.
  public static VBox emptyState(String title, String text) {
    return styled(new VBox(6, paragraph(title, "title"), paragraph(text, "muted")), "empty-state");
  }

  /// Labels and values, which can be selected and copied.
  public static GridPane facts(Map<String, String> facts) {
    GridPane grid = styled(new GridPane(), "facts");
    facts.forEach((name, value) -> {
      TextField text = styled(new TextField(safe(value)), "fact");
      text.setEditable(false);
      named(name, text);
      GridPane.setHgrow(text, Priority.ALWAYS);
      grid.addRow(grid.getRowCount(), fixed(name, "muted"), text);
    });
    return grid;
  }

  public static void afterNextFrame(Runnable action) {
    new AnimationTimer() {
      @Override
      public void handle(long now) {
        stop();
        Platform.runLater(action);
      }
    }.start();
  }

  public static void copy(String text) {
    Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
  }

  /// Runs the action for this key anywhere inside the node, before any control can take the key.
  public static void onKey(Node node, String keys, Runnable action) {
    onKey(node, keys, () -> true, action);
  }

  public static void onKey(Node node, String keys, BooleanSupplier when, Runnable action) {
    KeyCombination combination = KeyCombination.valueOf(keys);
    node.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (combination.match(event) && when.getAsBoolean()) {
            event.consume();
            action.run();
          }
        });
  }
}
