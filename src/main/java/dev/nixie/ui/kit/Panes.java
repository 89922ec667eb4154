package dev.nixie.ui.kit;

import javafx.scene.control.SplitPane;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/// A tab's panes, side by side. The side panes keep their width when the window is resized.
public class Panes extends SplitPane {
  private static final double LEFT = 0.215;
  private static final double RIGHT = 0.305;

  private boolean placed;

  protected final void arrange(@Nullable Region left, Region middle, Region right) {
    if (left != null) {
      left.setMinWidth(240);
      setResizableWithParent(left, false);
      getItems().add(left);
    }
    middle.setMinWidth(420);
    right.setMinWidth(385);
    setResizableWithParent(right, false);
    getItems().addAll(Parts.styled(middle, "letters-pane"), right);
    getDividers()
        .forEach(divider -> divider.positionProperty().subscribe(() -> placed |= isHover()));
  }

  /// A window's first sizes are not its last, so the shares hold until the operator drags a
  /// divider.
  @Override
  protected void layoutChildren() {
    if (!placed) {
      setDividerPositions(
          getItems().size() == 3 ? new double[] {LEFT, 1 - RIGHT} : new double[] {1 - RIGHT});
    }
    super.layoutChildren();
  }
}
