package dev.nixie.review;

import static java.util.stream.Collectors.joining;

import dev.nixie.letter.ReasonClass;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The account of a period, which the window, the HTML page and the Markdown all show.
///
/// @param marks the moments at which someone decided or noted something
/// @param chain the log's head, and whether it verifies
public record Review(
    String title,
    Instant since,
    Instant until,
    Map<String, String> figures,
    List<Census> censuses,
    List<Mark> marks,
    List<Section> sections,
    String chain) {
  /// A table.
  public record Section(String title, List<String> headings, List<List<String>> rows) {}

  /// A moment on the chart.
  public record Mark(Instant at, String text) {}

  /// A stretch of the chart, from 0 to 1.
  public record Gap(double from, double to) {}

  public String period() {
    return Times.full(since) + " to " + Times.full(until) + ". All times are UTC.";
  }

  /// Where a moment lies on the chart, from 0 to 1.
  public double x(Instant at) {
    return Math.clamp(
        Duration.between(since, at).toMillis()
            / (double) Math.max(1, Duration.between(since, until).toMillis()),
        0,
        1);
  }

  public int peak() {
    return censuses.stream().mapToInt(Census::letters).max().orElse(0);
  }

  /// The most letters that any one class had, which is the top of the chart.
  public int top() {
    return censuses.stream()
        .flatMapToInt(
            census -> Stream.of(ReasonClass.values()).mapToInt(one -> census.letters(Set.of(one))))
        .max()
        .orElse(0);
  }

  /// The moment at this place on the chart, from 0 to 1.
  public Instant at(double x) {
    return since.plusMillis((long) (Duration.between(since, until).toMillis() * x));
  }

  /// The backlog of one class as steps: x and y in turn, scaled to a box with its origin at the top
  /// left.
  public List<Double> backlog(ReasonClass type, double width, double height) {
    var corners = new ArrayList<Double>();
    int top = top();
    for (Census census : censuses) {
      double x = x(census.at()) * width;
      double y = height - (height - 4) * census.letters(Set.of(type)) / Math.max(1, top) - 2;
      corners.addAll(corners.isEmpty() ? List.of(x, y) : List.of(x, corners.getLast(), x, y));
    }
    return corners;
  }

  /// The stretches in which nobody watched.
  public List<Gap> gaps() {
    List<Instant> times =
        Stream.of(Stream.of(since), censuses.stream().map(Census::at), Stream.of(until))
            .flatMap(some -> some)
            .toList();
    return IntStream.range(1, times.size())
        .filter(i ->
            Duration.between(times.get(i - 1), times.get(i)).compareTo(Census.EVERY.multipliedBy(3))
                > 0)
        .mapToObj(i -> new Gap(x(times.get(i - 1)), x(times.get(i))))
        .toList();
  }

  /// A few lines for a chat or a hand-over.
  public String status() {
    return Stream.concat(
            Stream.of(title + ", as of " + Times.full(until)),
            figures.entrySet().stream().map(figure -> figure.getKey() + ": " + figure.getValue()))
        .collect(joining("\n"));
  }
}
