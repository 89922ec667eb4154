package dev.nixie.ui.triage;

import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.Histogram;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/// Letters over time. Clicking a bar, or dragging over several, picks a period; so do the arrow
/// keys, with Shift to widen it.
final class HistogramView extends VBox {
  private static final double HEIGHT = 54;
  private static final PseudoClass OUTSIDE = PseudoClass.getPseudoClass("outside");

  /// Told of a period, or of two nulls for none.
  interface Listener {
    void period(@Nullable Instant from, @Nullable Instant to);
  }

  private final Listener listener;
  private final Pane plot = new Pane();
  private final Pane axis = new Pane();
  private final Tooltip tip = new Tooltip();
  private List<Histogram.Bar> bars = List.of();
  private @Nullable Instant since;
  private @Nullable Instant until;
  private int anchor;
  private int reach;

  HistogramView(Listener listener) {
    super(3);
    this.listener = listener;
    plot.setId("histogram");
    plot.setAccessibleText("Letters over time");
    plot.setFocusTraversable(true);
    plot.setMinSize(0, HEIGHT);
    plot.setPrefSize(0, HEIGHT);
    axis.setMinSize(0, 15);
    axis.setPrefSize(0, 15);
    plot.widthProperty().subscribe(this::draw);
    Tooltip.install(plot, tip);
    plot.setOnMouseMoved(this::describe);
    plot.setOnMousePressed(event -> {
      plot.requestFocus();
      pick(barAt(event), false);
    });
    plot.setOnMouseDragged(event -> pick(barAt(event), true));
    Parts.onKey(plot, "Left", () -> pick(since == null ? bars.size() - 1 : reach - 1, false));
    Parts.onKey(plot, "Right", () -> pick(since == null ? 0 : reach + 1, false));
    Parts.onKey(plot, "Shift+Left", () -> pick(reach - 1, true));
    Parts.onKey(plot, "Shift+Right", () -> pick(reach + 1, true));
    Parts.onKey(plot, "Esc", () -> listener.period(null, null));
    getChildren().addAll(plot, axis);
  }

  void show(Histogram histogram, @Nullable Instant from, @Nullable Instant to) {
    if (!histogram.bars().equals(bars)
        || !Objects.equals(from, since)
        || !Objects.equals(to, until)) {
      bars = histogram.bars();
      since = from;
      until = to;
      draw();
    }
  }

  private void pick(int bar, boolean widen) {
    if (!bars.isEmpty()) {
      reach = Math.clamp(bar, 0, bars.size() - 1);
      anchor = widen ? Math.min(anchor, bars.size() - 1) : reach;
      listener.period(
          bars.get(Math.min(anchor, reach)).from(), bars.get(Math.max(anchor, reach)).to());
    }
  }

  private void describe(MouseEvent event) {
    if (!bars.isEmpty()) {
      Histogram.Bar bar = bars.get(barAt(event));
      tip.setText(Words.letters(bar.count()) + " from " + Times.full(bar.from()));
    }
  }

  private int barAt(MouseEvent event) {
    return Math.max(0, Math.min((int) (event.getX() / slot()), bars.size() - 1));
  }

  private double slot() {
    return plot.getWidth() / Math.max(1, bars.size());
  }

  private void draw() {
    int used = 0;
    double tallest = bars.stream().mapToInt(Histogram.Bar::count).max().orElse(1);
    double width = Math.max(1, slot() - 1.5);
    for (int i = 0; i < bars.size(); i++) {
      Histogram.Bar bar = bars.get(i);
      boolean outside =
          since != null
              && until != null
              && !(bar.to().isAfter(since) && bar.from().isBefore(until));
      double top = HEIGHT;
      for (ReasonClass type : ReasonClass.values()) {
        if (bar.count(type) > 0) {
          // One letter must still show beside ten thousand.
          double height = Math.max(1.5, bar.count(type) / tallest * (HEIGHT - 4));
          top -= height;
          Rectangle part = Tone.of(type).on(part(used++));
          part.setX(i * slot() + (slot() - width) / 2);
          part.setY(top);
          part.setWidth(width);
          part.setHeight(height);
          part.pseudoClassStateChanged(OUTSIDE, outside);
        }
      }
    }
    plot.getChildren().remove(used, plot.getChildren().size());
    label();
  }

  /// Shapes are used again, since styling new ones costs more than all else here.
  private Rectangle part(int index) {
    if (index == plot.getChildren().size()) {
      var part = Parts.styled(new Rectangle(), "bar");
      part.setManaged(false);
      plot.getChildren().add(part);
    }
    return (Rectangle) plot.getChildren().get(index);
  }

  private void label() {
    axis.getChildren().clear();
    if (bars.isEmpty()) {
      return;
    }
    Instant now = Instant.now();
    Instant from = bars.getFirst().from();
    Duration span = Duration.between(from, bars.getLast().to());
    List<Instant> ticks = new Histogram(bars).ticks(5);
    for (Instant at : ticks) {
      String text = span.toMinutes() < 5 ? Times.brief(at, now) : Times.minute(at, now);
      Label label =
          Parts.label(at.equals(ticks.getLast()) ? text + " UTC" : text, "muted", "small");
      double x =
          plot.getWidth()
              * (double) Duration.between(from, at).toMillis()
              / (double) span.toMillis();
      label
          .layoutXProperty()
          .bind(label.widthProperty().map(width -> centred(x, width.doubleValue())));
      axis.getChildren().add(label);
    }
  }

  private double centred(double x, double width) {
    return Math.rint(Math.max(0, Math.min(x - width / 2, plot.getWidth() - width)));
  }
}
