package dev.nixie.ui;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javafx.scene.AccessibleAttribute;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.TraversalDirection;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.TableView;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Toggle;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;

/// What a screen reader and a keyboard find in the window. For the FX thread.
final class Controls {
  private Controls() {}

  /// The controls on show that have no name, that Tab never comes to, or that lie outside the
  /// window.
  static List<String> faults(Scene scene) {
    var faults = new ArrayList<String>();
    Node top =
        scene.getRoot().getChildrenUnmodifiable().reversed().stream()
            .filter(layer -> layer.isVisible() && layer.getStyleClass().contains("veil"))
            .findFirst()
            .orElse(scene.getRoot());
    Set<Object> reached = tabStops(scene, top);
    for (Node control : operable(top).toList()) {
      if (name(control).isBlank()) {
        faults.add(control + " has no name");
      }
      if (!reached.contains(stop(control))) {
        faults.add(control + " is not reached by Tab");
      }
      if (control.localToScene(control.getLayoutBounds()).getMaxX() > scene.getWidth() + 1) {
        faults.add(control + " is cut off");
      }
    }
    return faults;
  }

  /// Presses Tab until the focus comes round, and puts it back.
  private static Set<Object> tabStops(Scene scene, Node top) {
    Node first = scene.getFocusOwner();
    IndexRange selected = first instanceof TextInputControl field ? field.getSelection() : null;
    var visited = new HashSet<Node>();
    for (Node at = first; at != null && visited.add(at); at = scene.getFocusOwner()) {
      at.fireEvent(
          new KeyEvent(KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, false, false, false, false));
      if (!top.isFocusWithin()) {
        // As the overlay does, a moment later.
        top.requestFocusTraversal(TraversalDirection.NEXT);
      }
    }
    if (first != null) {
      first.requestFocus();
    }
    if (first instanceof TextInputControl field) {
      field.selectRange(selected.getStart(), selected.getEnd());
    }
    return visited.stream().map(Controls::stop).collect(toSet());
  }

  /// Tab comes to one button of a group, and the arrow keys to the rest.

  private static Object stop(Node node) {
    return node instanceof Toggle toggle && toggle.getToggleGroup() != null
        ? toggle.getToggleGroup()
        : node;
  }

  /// Not their own parts, such as a table's scroll bar.
  private static Stream<Node> operable(Node node) {
    if (!node.isVisible() || node.isDisabled()) {
      return Stream.empty();
    }
    return switch (node) {
      case ButtonBase _,
          TextInputControl _,
          ComboBoxBase<?> _,
          ListView<?> _,
          TableView<?> _,
          CodeArea _ ->
          Stream.of(node);
      case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(Controls::operable);
      default -> Stream.empty();
    };
  }

  /// A field's accessible text would hide what it holds, and a sign such as ✕ is no name.
  private static String name(Node control) {
    if (control.getAccessibleText() != null) {
      return control instanceof TextInputControl || control instanceof ComboBoxBase
          ? ""
          : control.getAccessibleText();
    } else if (control.queryAccessibleAttribute(AccessibleAttribute.LABELED_BY)
        instanceof Label label) {
      return label.getText();
    }
    return control instanceof Labeled labeled
            && labeled.getText().chars().anyMatch(Character::isLetterOrDigit)
        ? labeled.getText()
        : "";
  }
}
