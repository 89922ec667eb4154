package dev.nixie.ui.inspect;

import dev.nixie.ui.kit.Parts;
import java.util.List;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Pane;
import org.jspecify.annotations.Nullable;

/// The sides of one letter. Only the one in view is filled, as styling the others would take a
/// frame at each step through the list.
final class LetterTabs extends TabPane {
  private final ScrollPane details = Parts.scrolling(new Pane());
  private final HistoryPane history = new HistoryPane();
  private final HeadersPane headers = new HeadersPane();
  private final Tab detailsTab = new Tab("Details", details);
  private final Tab historyTab = new Tab("History", Parts.scrolling(history));
  private final Tab headersTab = new Tab("Headers", Parts.scrolling(headers));
  private @Nullable Shown shown;

  LetterTabs(PayloadPane payload) {
    details.setId("details");
    setTabClosingPolicy(TabClosingPolicy.UNAVAILABLE);
    getTabs().addAll(List.of(new Tab("Payload", payload), detailsTab, historyTab));
    setMinHeight(120);
    getSelectionModel().selectedItemProperty().subscribe(this::fill);
  }

  /// @param letter null until one has been read
  void show(@Nullable Shown letter) {
    shown = letter;
    if (letter != null && letter.headers().isEmpty()) {
      getTabs().remove(headersTab);
    } else if (letter != null && !getTabs().contains(headersTab)) {
      getTabs().add(1, headersTab);
    }
    fill();
  }

  private void fill() {
    details.setContent(null);
    history.getChildren().clear();
    headers.getChildren().clear();
    if (shown == null) {
      return;
    }
    Tab open = getSelectionModel().getSelectedItem();
    if (detailsTab.equals(open)) {
      details.setContent(Parts.facts(shown.inspection().details()));
    } else if (historyTab.equals(open)) {
      history.show(shown.inspection());
    } else if (headersTab.equals(open)) {
      headers.show(shown.headers());
    }
  }
}
