package dev.nixie.ui.runs;

import dev.nixie.ui.kit.Parts;
import dev.nixie.wording.Words;
import java.util.Collection;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/// A card with a heading and the first lines of a list. An empty list hides it.
final class ListCard extends VBox {
  private static final int FIRST = 8;
  private static final int MORE = 50;

  private int limit = FIRST;

  ListCard(String id) {
    super(6);
    setId(id);
    Parts.styled(this, "card");
    reset();
  }

  void reset() {
    limit = FIRST;
    Parts.show(this, false);
  }

  <T> void show(String heading, Collection<T> items, Function<T, Node> line) {
    getChildren().setAll(Parts.label(heading, "strong"));
    items.stream().limit(limit).map(line).forEach(getChildren()::add);
    if (items.size() > limit) {
      Runnable grow =
          () -> {
            limit += MORE;
            show(heading, items, line);
          };
      getChildren()
          .add(
              Parts.button(
                  "more-" + getId(),
                  "… and " + Words.number(items.size() - limit) + " more",
                  grow,
                  "link"));
    }
    Parts.show(this, !items.isEmpty());
  }
}
