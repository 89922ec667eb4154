package dev.nixie.ui.review;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.ReasonClass;
import dev.nixie.review.Census;
import dev.nixie.review.Review;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.Comparator;
import java.util.stream.Stream;
import javafx.geometry.HPos;
import javafx.geometry.Pos;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Slider;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;

/// A review's figures, its chart with a slider through time, and its tables.
final class ReviewView extends VBox {
  private static final int ROWS_SHOWN = 60;
  private static final double HEIGHT = 130;
  private static final int TIMES = 4;

  ReviewView() {
    super(14);
  }

  void say(String text) {
    getChildren().setAll(Parts.paragraph(text, "muted"));
  }

  void show(Review review) {
    var figures = new FlowPane(8, 8);
    figures.setId("figures");
    review
        .figures()
        .forEach((name, value) ->
            figures
                .getChildren()
                .add(
                    Parts.styled(
                        new VBox(2, Parts.label(name, "muted"), Parts.label(value, "strong")),
                        "card")));
    getChildren()
        .setAll(
            new VBox(
                2,
                Parts.paragraph(review.title(), "review-title"),
                Parts.paragraph(review.period(), "muted")),
            figures);
    if (!review.censuses().isEmpty()) {
      getChildren().add(backlog(review));
    }
    review.sections().forEach(section -> getChildren().add(table(section)));
    getChildren().add(Parts.paragraph(review.chain(), "muted"));
  }

  private static Node backlog(Review review) {
    var plot = new Pane();
    plot.setMinSize(0, HEIGHT + 14);
    plot.setPrefSize(0, HEIGHT + 14);
    plot.widthProperty().subscribe(width -> draw(review, plot, width.doubleValue()));
    var board = new VBox();
    board.setId("board");
    var slider =
        new Slider(
            0,
            1,
            review.censuses().stream()
                .max(Comparator.comparingInt(Census::letters))
                .map(peak -> review.x(peak.at()))
                .orElse(0.0));
    slider.setId("moment");
    slider.setAccessibleText("Moment");
    slider.setBlockIncrement(0.02);
    slider
        .valueProperty()
        .map(x ->
            review.censuses().stream()
                .filter(one -> review.x(one.at()) <= x.doubleValue())
                .reduce((_, later) -> later)
                .orElse(review.censuses().getFirst()))
        .subscribe(census -> board.getChildren().setAll(table(census.board())));
    HBox legend =
        Parts.row(
            14,
            Parts.label("Open letters, " + Words.number(review.peak()) + " at the peak", "strong"),
            Parts.gap());
    Stream.of(ReasonClass.values())
        .forEach(type ->
            legend
                .getChildren()
                .add(
                    Tone.of(type)
                        .on(Parts.label(Tone.shape(type) + " " + Words.name(type), "toned"))));
    legend
        .getChildren()
        .add(
            Parts.label(
                "Ticks: decisions and notes."
                    + (review.gaps().isEmpty() ? "" : " Grey: nobody watched."),
                "muted"));
    var counts =
        new VBox(
            Parts.fixed(Words.number(review.top()), "muted", "small"),
            Parts.tall(new Region()),
            Parts.fixed("0", "muted", "small"));
    counts.setAlignment(Pos.TOP_RIGHT);
    counts.setMaxHeight(HEIGHT + 4);
    return Parts.styled(
        new VBox(
            8,
            legend,
            new HBox(8, counts, Parts.wide(new VBox(4, plot, times(review), slider))),
            board),
        "card");
  }

  private static Node times(Review review) {
    HBox axis = Parts.row(0);
    for (int step = 0; step <= TIMES; step++) {
      axis.getChildren()
          .addAll(
              Parts.fixed(
                  Times.brief(review.at(step / (double) TIMES), review.until()), "muted", "small"),
              Parts.gap());
    }
    axis.getChildren().removeLast();
    return axis;
  }

  private static void draw(Review review, Pane plot, double width) {
    plot.getChildren().clear();
    review
        .gaps()
        .forEach(gap ->
            plot.getChildren()
                .add(
                    Parts.styled(
                        new Rectangle(
                            gap.from() * width, 0, (gap.to() - gap.from()) * width, HEIGHT),
                        "unwatched")));
    for (ReasonClass type : ReasonClass.values()) {
      Polyline line = Tone.of(type).on(Parts.styled(new Polyline(), "trace"));
      line.getPoints().setAll(review.backlog(type, width, HEIGHT));
      plot.getChildren().add(line);
    }
    for (Review.Mark mark : review.marks()) {
      Rectangle tick =
          Parts.styled(new Rectangle(review.x(mark.at()) * (width - 4), HEIGHT + 3, 4, 11), "tick");
      Tooltip.install(tick, new Tooltip(Parts.safe(mark.text())));
      plot.getChildren().add(tick);
    }
  }

  private static Node table(Review.Section section) {
    var grid = new GridPane(20, 5);
    grid.addRow(
        0,
        section.headings().stream()
            .map(heading -> Parts.fixed(heading, "muted"))
            .toArray(Node[]::new));
    section.rows().stream()
        .limit(ROWS_SHOWN)
        .forEach(row ->
            grid.addRow(
                grid.getRowCount(), row.stream().map(ReviewView::cell).toArray(Node[]::new)));
    for (int at = 0; at < section.headings().size(); at++) {
      int column = at;
      var layout = new ColumnConstraints();
      layout.setHalignment(
          section.rows().stream().allMatch(row -> row.get(column).matches("[\\d,]+%?"))
              ? HPos.RIGHT
              : HPos.LEFT);
      grid.getColumnConstraints().add(layout);
    }
    int more = section.rows().size() - ROWS_SHOWN;
    Label title =
        (section.title().startsWith("▲") ? Tone.BAD : Tone.PLAIN)
            .on(Parts.label(section.title(), "strong", "entry-title"));
    return more > 0
        ? new VBox(
            6, title, grid, Parts.label("… and " + more + " more, which the export has.", "muted"))
        : new VBox(6, title, grid);
  }

  private static Node cell(String text) {
    Label label = text.length() <= 34 ? Parts.fixed(text) : Parts.paragraph("");
    label.setText(text.lines().map(Parts::safe).collect(joining("\n")));
    GridPane.setValignment(label, VPos.TOP);
    return label;
  }
}
