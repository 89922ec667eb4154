package dev.nixie.ui;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.app.Wiring;
import dev.nixie.console.Console;
import dev.nixie.fixture.Store;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Theme;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.ColorScheme;
import javafx.event.EventType;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/// Drives the real window with TestFX, at the smallest size that it must fit.
final class Operator implements AfterEachCallback {
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  final FxRobot robot = new FxRobot();
  private Shell window;
  private Stage stage;

  void open(Console console) {
    open(console, 1280, 720);
  }

  void open(Console console, int width, int height) {
    start(
        Map.of("NIXIE_HOME", Store.folder().resolve("window" + System.nanoTime()).toString()),
        shell -> shell.show(console, null),
        width,
        height);
  }

  /// As a plain `nixie` does with no profile.
  void launch(Map<String, String> environment) {
    start(environment, Shell::welcome, 1280, 720);
  }

  void quit() {
    robot.interact(() -> {
      window.close();
      stage.close();
    });
  }

  /// Picks from a menu button or a combo box, whose popups the headless robot cannot reach.
  void choose(String selector, String text) {
    eventually(() ->
        assertThat(
                onFx(() ->
                    shown(selector)
                        .anyMatch(node ->
                            node instanceof MenuButton menu
                                ? menu.getItems().stream()
                                    .anyMatch(item -> text.equals(item.getText()))
                                : ((ComboBox<?>) node).getItems().contains(text))))
            .as(text)
            .isTrue());
    robot.interact(() -> {
      switch (shown(selector).findFirst().orElseThrow()) {
        case MenuButton menu ->
            menu.getItems().stream()
                .filter(item -> text.equals(item.getText()))
                .findFirst()
                .orElseThrow()
                .fire();
        case Node box ->
            ((ComboBox<?>) box)
                .getSelectionModel()
                .select(((ComboBox<?>) box).getItems().indexOf(text));
      }
    });
  }

  void paste(String selector, String text) {
    click(selector);
    robot.interact(() -> Parts.copy(text));
    press(KeyCode.SHORTCUT, KeyCode.V);
  }

  private void start(
      Map<String, String> environment, Consumer<Shell> first, int width, int height) {
    try {
      FxToolkit.registerPrimaryStage();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    }
    robot.interact(() -> {
      stage = new Stage();
      window = new Shell(new Wiring(environment), stage);
      first.accept(window);
      Theme.use(ColorScheme.DARK);
      stage.setX(0);
      stage.setY(0);
      stage.setWidth(width);
      stage.setHeight(height);
      stage.show();
      stage.requestFocus();
    });
    robot.targetWindow(stage);
    assertThat(onFx(() -> ((Region) stage.getScene().getRoot()).getBackground()))
        .as("the theme has loaded")
        .isNotNull();
  }

  /// All text that is on show inside a node, a line for each control.
  String text(String selector) {
    return onFx(() -> shown(selector).flatMap(Operator::texts).collect(joining("\n")));
  }

  void sees(String selector, String... parts) {
    eventually(() -> assertThat(text(selector)).contains(parts));
  }

  void seesNo(String selector, String part) {
    eventually(() -> assertThat(text(selector)).doesNotContain(part));
  }

  void eventually(Runnable assertion) {
    await().atMost(PATIENCE).pollInterval(Duration.ofMillis(40)).untilAsserted(assertion::run);
  }

  /// Waits until the control is there and enabled.
  void click(String selector) {
    eventually(() -> assertThat(isEnabled(selector)).as(selector + " is enabled").isTrue());
    robot.clickOn(onFx(() -> shown(selector).findFirst().orElseThrow()));
  }

  void clickText(String within, String text) {
    robot.clickOn(labelled(within, text));
  }

  /// The headless robot cannot hold a key during a click, so the event is made here.
  void controlClick(String key) {
    fire(labelled("#letters", key), MouseEvent.MOUSE_PRESSED, true);
  }

  /// The headless robot marks each release as a call for a menu, which a heading ignores.
  void clickHeading(String title) {
    fire(labelled("#letters", title), MouseEvent.MOUSE_RELEASED, false);
  }

  private void fire(Node node, EventType<MouseEvent> type, boolean held) {
    var event =
        new MouseEvent(
            type,
            0,
            0,
            0,
            0,
            MouseButton.PRIMARY,
            1,
            false,
            held,
            false,
            held,
            true,
            false,
            false,
            true,
            false,
            true,
            null);
    robot.interact(() -> node.fireEvent(event));
  }

  private Node labelled(String within, String text) {
    Supplier<Optional<Node>> find =
        () ->
            onFx(() ->
                shown(within)
                    .flatMap(Operator::descendants)
                    .filter(node ->
                        node instanceof Labeled label
                            && label.getText() != null
                            && label.getText().contains(text))
                    .findFirst());
    eventually(() -> assertThat(find.get()).as(text).isPresent());
    return find.get().orElseThrow();
  }

  /// Clicks a letter's row, and waits until the inspector has read it.
  void pick(String key) {
    clickText("#letters", key);
    sees("#letter-title", key);
    eventually(() ->
        assertThat(text("#payload") + text(".inspector"))
            .containsAnyOf("{", "\"", "[", "no payload"));
  }

  void type(String selector, String text) {
    click(selector);
    robot.write(text, 0);
  }

  void press(KeyCode... keys) {
    robot.push(keys);
  }

  boolean isEnabled(String selector) {
    return onFx(() -> shown(selector).anyMatch(node -> !node.isDisabled()));
  }

  /// The rows on show, top to bottom, with a space between cells.
  List<String> rows(String table) {
    return onFx(() ->
        shown(table + " .table-row-cell")
            .map(node -> (TableRow<?>) node)
            .filter(row -> !row.isEmpty())
            .sorted(Comparator.comparingInt(TableRow::getIndex))
            .map(row -> texts(row).collect(joining(" ")))
            .toList());
  }

  void seesRow(String key, String ending) {
    eventually(() ->
        assertThat(rows("#letters"))
            .anyMatch(row -> row.startsWith(key + " ") && row.endsWith(" " + ending)));
  }

  /// Selects text in the payload editor, and types over it.
  void replaceInPayload(String old, String replacement) {
    CodeArea area = robot.lookup("#payload").query();
    eventually(() -> assertThat(onFx(area::isEditable)).isTrue());
    robot.interact(() -> {
      int at = area.getText().indexOf(old);
      area.requestFocus();
      area.selectRange(at, at + old.length());
    });
    robot.write(replacement, 0);
  }

  <T> T onFx(Callable<T> read) {
    return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), read);
  }

  /// Saves the window in `target/screenshots`, dark and light, for a person to look at. Whatever
  /// can be operated on it must have a name, and be reached by the Tab key.
  void screenshot(String name) {
    WaitForAsyncUtils.waitForFxEvents();
    save(name);
    assertThat(onFx(() -> Controls.faults(stage.getScene()))).as(name).isEmpty();
  }

  private void save(String name) {
    for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
      Screenshots.save(
          onFx(() -> {
            Theme.use(scheme);
            return stage.getScene().snapshot(null);
          }),
          scheme == ColorScheme.DARK ? name : name + "-light");
    }
  }

  @Override
  public void afterEach(ExtensionContext context) throws Exception {
    if (stage != null) {
      context
          .getExecutionException()
          .ifPresent(_ -> save("failed-" + context.getRequiredTestMethod().getName()));
      robot.release(new KeyCode[0]).release(new MouseButton[0]);
      quit();
    }
    try {
      WaitForAsyncUtils.checkException();
    } catch (Throwable onTheFxThread) {
      throw new AssertionError(onTheFxThread);
    }
  }

  private Stream<Node> shown(String selector) {
    return stage.getScene().getRoot().lookupAll(selector).stream().filter(Operator::isShown);
  }

  private static boolean isShown(Node node) {
    return node == null || (node.isVisible() && isShown(node.getParent()));
  }

  static Stream<Node> descendants(Node node) {
    Stream<Node> children =
        node instanceof Parent parent ? parent.getChildrenUnmodifiable().stream() : Stream.empty();
    return Stream.concat(
        Stream.of(node), children.filter(Node::isVisible).flatMap(Operator::descendants));
  }

  private static Stream<String> texts(Node root) {
    return descendants(root)
        .map(node ->
            switch (node) {
              case Labeled label -> label.getText();
              case TextInputControl field -> field.getText();
              case CodeArea area -> area.getText();
              default -> null;
            })
        .filter(text -> text != null && !text.isEmpty());
  }
}
