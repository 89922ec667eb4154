package dev.nixie.ui.inspect;

import dev.nixie.console.Watch;
import dev.nixie.triage.Row;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/// The right-hand pane. It shows nothing, one letter or many.
public final class Inspector extends StackPane {
  private final Node none =
      Parts.emptyState("No letter selected", "Pick one to see its payload, history and actions.");
  private final Supplier<LetterPane> newLetterPane;
  private final ManyPane many;
  private @Nullable LetterPane one;
  private List<Row> picked = List.of();
  private boolean building;

  /// @param keyArea where the actions' keys work
  public Inspector(Workbench bench, ActionFlow flow, Node keyArea) {
    getStyleClass().add("inspector");
    newLetterPane = () -> new LetterPane(bench, flow, keyArea);
    many = new ManyPane(bench, flow, keyArea);
    many.setVisible(false);
    getChildren().add(none);
    // What can be done also depends on the log and the connections.
    var known = new AtomicReference<List<Object>>(List.of());
    bench.onChange(status -> {
      List<Object> now =
          List.of(
              status.access() == null ? "" : status.access().why(),
              status.sources().stream().map(Watch.Health::problem).toList());
      if (!now.equals(known.getAndSet(now)) && one != null) {
        one.reload();
      }
    });
  }

  public void show(List<Row> rows) {
    picked = rows;
    none.setVisible(rows.isEmpty());
    reveal(many, rows.size() > 1);
    if (rows.size() > 1) {
      many.show(rows);
    }
    if (one != null) {
      reveal(one, rows.size() == 1);
      one.show(rows.size() == 1 ? rows.getFirst() : null);
    } else if (rows.size() == 1 && !building) {
      building = true;
      // Making and styling the editor takes a tenth of a launch, so the first letters go ahead.
      Parts.afterNextFrame(() -> {
        one = newLetterPane.get();
        show(picked);
      });
    }
  }

  private void reveal(Node pane, boolean shown) {
    pane.setVisible(shown);
    if (shown && pane.getParent() == null) {
      getChildren().add(pane);
    }
  }
}
