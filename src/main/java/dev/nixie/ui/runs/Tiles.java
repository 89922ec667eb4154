package dev.nixie.ui.runs;

import dev.nixie.console.RunView;
import dev.nixie.recovery.Tally;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// A run's counts, which always add up to its plan.
final class Tiles extends HBox {
  private final Tile confirmed = new Tile("confirmed", Tone.GOOD);
  private final Tile waiting = new Tile("waiting", Tone.BUSY);
  private final Tile died = new Tile("died", Tone.BAD);
  private final Tile doubt = new Tile("doubt", Tone.WARNING);
  private final Tile refused = new Tile("refused", Tone.WARNING);
  private final Tile left = new Tile("left", Tone.PLAIN);

  Tiles() {
    super(8);
    setId("tiles");
    getChildren().addAll(confirmed, waiting, died, doubt, refused, left);
  }

  void show(RunView view) {
    Tally tally = view.tally();
    boolean sends = view.action().sends();
    Parts.show(this, !view.record().isAutopilot());
    confirmed.show(tally.confirmed(), "confirmed", sends && view.confirms());
    waiting.show(tally.waiting(), Tally.waitingAs(view.action(), view.confirms()), true);
    died.show(tally.diedAgain(), "died again", sends);
    doubt.show(tally.inDoubt(), "in doubt", false);
    refused.show(tally.refused(), "refused", false);
    left.show(
        tally.left(),
        (sends ? "not sent" : "not tried") + (view.record().state().isOver() ? "" : " yet"),
        true);
  }

  private static final class Tile extends VBox {
    private final Label number = Parts.label("", "toned", "tile-number");
    private final Label caption = Parts.label("", "muted");
    private final Tone tone;

    Tile(String id, Tone tone) {
      super(2);
      this.tone = tone;
      setId("tile-" + id);
      setPrefWidth(100);
      getChildren().addAll(number, caption);
      Parts.wide(Parts.styled(this, "card"));
    }

    void show(int count, String text, boolean always) {
      (count == 0 ? Tone.PLAIN : tone).on(number).setText(Words.number(count));
      caption.setText(text);
      Parts.show(this, always || count > 0);
    }
  }
}
