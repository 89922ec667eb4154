package dev.nixie.ui.inspect;

import dev.nixie.console.Watch;
import dev.nixie.triage.Row;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;

/// The right-hand pane. It shows nothing, one letter or many.
public final class Inspector extends StackPane {
  private final Node none =
      Parts.emptyState("No letter selected", "Pick one to see its payload, history and actions.");
  private final LetterPane one;
  private final ManyPane many;

  /// @param keyArea where the actions' keys work
  public Inspector(Workbench bench, ActionFlow flow, Node keyArea) {
    getStyleClass().add("inspector");
    one = new LetterPane(bench, flow, keyArea);
    many = new ManyPane(bench, flow, keyArea);
    getChildren().add(none);
    show(List.of());
    // What can be done also depends on the log and the connections.
    var known = new AtomicReference<List<Object>>(List.of());
    bench.onChange(
        status -> {
          List<Object> now =
              List.of(
                  status.access() == null ? "" : status.access().why(),
                  status.sources().stream().map(Watch.Health::problem).toList());
          if (!now.equals(known.getAndSet(now))) {
            one.reload();
          }
        });
  }

  public void show(List<Row> picked) {
    none.setVisible(picked.isEmpty());
    one.setVisible(picked.size() == 1);
    many.setVisible(picked.size() > 1);
    Stream.of(one, many)
        .filter(pane -> pane.isVisible() && pane.getParent() == null)
        .forEach(getChildren()::add);
    one.show(picked.size() == 1 ? picked.getFirst() : null);
    if (picked.size() > 1) {
      many.show(picked);
    }
  }
}
