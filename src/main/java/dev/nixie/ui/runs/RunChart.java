package dev.nixie.ui.runs;

import dev.nixie.console.RunView;
import dev.nixie.recovery.Ledger;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToIntFunction;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polyline;

/// How many letters were sent, confirmed and dead again, over the time of a run.
final class RunChart extends VBox {
  private final Polyline sent = line(Tone.BUSY);
  private final Polyline confirmed = line(Tone.GOOD);
  private final Polyline died = line(Tone.BAD);
  private final Pane plot = new Pane(sent, confirmed, died);
  private final Label top = Parts.label("", "muted", "small");
  private final Label from = Parts.label("", "muted", "small");
  private final Label to = Parts.label("", "muted", "small");
  private List<Ledger.Point> points = List.of();
  private Instant start = Instant.EPOCH;
  private Instant end = Instant.EPOCH;

  RunChart() {
    super(6);
    setId("chart");
    getStyleClass().add("card");
    plot.setMinSize(0, 170);
    plot.setPrefSize(0, 170);
    plot.layoutBoundsProperty().subscribe(this::draw);
    getChildren()
        .addAll(
            Parts.row(
                14,
                key("sent", Tone.BUSY),
                key("confirmed", Tone.GOOD),
                key("died again", Tone.BAD),
                Parts.gap(),
                top),
            plot,
            Parts.row(0, from, Parts.gap(), to));
  }

  void show(RunView view) {
    points = view.points();
    Parts.show(this, view.action().sends() && view.tally().done() > Pace.FEW && !points.isEmpty());
    if (isVisible()) {
      start = view.record().first().at();
      end =
          Collections.max(
              List.of(points.getLast().at(), view.record().isLive() ? Instant.now() : start));
      from.setText(Times.brief(start, Instant.now()));
      to.setText(Times.brief(end, Instant.now()) + " UTC");
      top.setText(
          Words.number(points.getLast().sent()) + " of " + Words.number(view.tally().total()));
      setAccessibleText(view.counts());
      draw();
    }
  }

  private void draw() {
    if (!points.isEmpty()) {
      trace(sent, Ledger.Point::sent);
      trace(confirmed, Ledger.Point::confirmed);
      trace(died, Ledger.Point::diedAgain);
    }
  }

  /// As steps, since a count stays as it is until the next entry.
  private void trace(Polyline line, ToIntFunction<Ledger.Point> count) {
    double height = plot.getHeight() - 2;
    double perMilli = plot.getWidth() / Math.max(1, Duration.between(start, end).toMillis() * 1.02);
    double perLetter =
        height / Math.max(1, points.stream().mapToInt(Ledger.Point::sent).max().orElse(1));
    var corners = new ArrayList<>(List.of(0.0, height + 1));
    for (Ledger.Point point : points) {
      double x = Duration.between(start, point.at()).toMillis() * perMilli;
      corners.addAll(
          List.of(x, corners.getLast(), x, height + 1 - count.applyAsInt(point) * perLetter));
    }
    corners.addAll(List.of(plot.getWidth(), corners.getLast()));
    line.getPoints().setAll(corners);
    line.setVisible(count.applyAsInt(points.getLast()) > 0);
  }

  private static Polyline line(Tone tone) {
    Polyline line = tone.on(Parts.styled(new Polyline(), "trace"));
    line.setManaged(false);
    return line;
  }

  private static Label key(String text, Tone tone) {
    return tone.on(Parts.label("— " + text, "toned"));
  }
}
