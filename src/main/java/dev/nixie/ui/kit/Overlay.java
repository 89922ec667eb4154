package dev.nixie.ui.kit;

import atlantafx.base.theme.Styles;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/// Sheets and notices, drawn inside the scene above the window's content.
public final class Overlay extends StackPane {
  private final StackPane veil = Parts.styled(new StackPane(), "veil");
  private final StackPane alert = Parts.styled(new StackPane(), "veil");
  private final HBox notice = Parts.styled(Parts.row(12), "notice");
  private final PauseTransition fade = new PauseTransition(javafx.util.Duration.seconds(6));
  private final BorderPane content = new BorderPane();
  private @Nullable Node focusBefore;
  private @Nullable Node focusBeforeAlert;

  public Overlay() {
    notice.setId("notice");
    notice.setMaxSize(580, Region.USE_PREF_SIZE);
    setAlignment(notice, Pos.BOTTOM_CENTER);
    setMargin(notice, new Insets(0, 130, 44, 0));
    notice.setVisible(false);
    veil.setVisible(false);
    alert.setVisible(false);
    fade.setOnFinished(_ -> notice.setVisible(false));
    getChildren().addAll(content, veil, notice, alert);
    Stream.of(content, veil)
        .forEach(under ->
            under.addEventFilter(
                KeyEvent.ANY,
                event -> {
                  if (alert.isVisible()) {
                    event.consume();
                  }
                }));
    // While a sheet is open, neither keys nor focus reach what lies under it.
    content.addEventFilter(
        KeyEvent.ANY,
        event -> {
          if (veil.isVisible()) {
            event.consume();
          }
        });
    content
        .focusWithinProperty()
        .addListener((_, _, within) -> {
          if (within && veil.isVisible()) {
            Platform.runLater(() -> {
              if (content.isFocusWithin()) {
                veil.requestFocusTraversal(TraversalDirection.NEXT);
              }
            });
          }
        });
  }

  public BorderPane content() {
    return content;
  }

  public void open(Region sheet) {
    open(sheet, 560);
  }

  public void open(Region sheet, double width) {
    if (!veil.isVisible()) {
      focusBefore = getScene().getFocusOwner();
    }
    notice.setVisible(false);
    sheet.setMaxSize(width, Region.USE_PREF_SIZE);
    veil.getChildren().setAll(Parts.styled(sheet, "modal-sheet"));
    veil.setVisible(true);
    sheet.requestFocus();
  }

  public void closeSheet() {
    veil.setVisible(false);
    veil.getChildren().clear();
    if (focusBefore != null) {
      focusBefore.requestFocus();
      focusBefore = null;
    }
  }

  /// Above everything, also above a sheet.
  public void alert(Region sheet) {
    if (!alert.isVisible()) {
      focusBeforeAlert = getScene().getFocusOwner();
    }
    sheet.setMaxSize(760, Region.USE_PREF_SIZE);
    alert.getChildren().setAll(Parts.styled(sheet, "modal-sheet"));
    alert.setVisible(true);
  }

  public void closeAlert() {
    alert.setVisible(false);
    alert.getChildren().clear();
    if (focusBeforeAlert != null) {
      focusBeforeAlert.requestFocus();
    }
  }

  /// Goes by itself.
  public void tell(String text) {
    notify(Tone.GOOD, text);
    fade.playFromStart();
  }

  /// Good news with a next step. It stays until it is taken, dismissed or replaced.
  public void offer(String text, String step, Runnable taken) {
    notify(Tone.GOOD, text);
    fade.stop();
    notice.getChildren().add(1, Parts.button("offer", step, taken, Styles.SMALL, Styles.ACCENT));
  }

  /// Stays until it is dismissed or replaced.
  public void complain(String text) {
    notify(Tone.BAD, text);
    fade.stop();
  }

  private void notify(Tone tone, String text) {
    Button dismiss =
        Parts.button(
            "dismiss", "Dismiss", () -> notice.setVisible(false), Styles.FLAT, Styles.SMALL);
    notice.getChildren().setAll(Parts.wide(tone.line(text)), dismiss);
    tone.on(notice).setVisible(true);
  }
}
