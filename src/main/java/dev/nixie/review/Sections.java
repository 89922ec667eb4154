package dev.nixie.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Diff;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/// The tables of a review.
///
/// @param diffs gives the change that a fix made
record Sections(Digest digest, Mask mask, Function<Line, Diff> diffs) {
  static final int MAX_ROWS = 500;

  /// Those that have rows.
  List<Review.Section> all(AuditReader log) {
    return Stream.of(
            overrides(),
            causes(),
            timeline(),
            decisions(),
            rates("reason", digest.byReason),
            rates("recipient", digest.byRecipient),
            left(log))
        .filter(section -> !section.rows().isEmpty())
        .toList();
  }

  private Review.Section overrides() {
    return section(
        "▲ Run without a second pair of eyes",
        "Time|Who|Run|Why",
        digest.events.stream()
            .filter(line -> line.action().equals(Line.OVERRIDE))
            .map(line ->
                List.of(time(line), line.user(), Long.toString(line.run()), line.body().note())));
  }

  private Review.Section causes() {
    var peaks = new LinkedHashMap<String, Census.Count>();
    digest.censuses.forEach(census ->
        census
            .counts()
            .forEach(count ->
                peaks.merge(
                    count.source() + " " + count.reason(),
                    count,
                    (one, other) -> one.letters() >= other.letters() ? one : other)));
    return section(
        "Causes",
        "Reason|Source|Class|At its peak|At stake then",
        peaks.values().stream()
            .sorted(Comparator.comparingInt(Census.Count::letters).reversed())
            .map(count ->
                List.of(
                    count.reason(),
                    count.source(),
                    Words.name(count.type()),
                    Words.number(count.letters()),
                    count.amounts().toString())));
  }

  private Review.Section timeline() {
    return section(
        "Timeline",
        "Time|Who|What|Note",
        digest.events.stream()
            .map(line ->
                List.of(time(line), line.user(), line.action().replace('-', ' '), line.remarks())));
  }

  private Review.Section decisions() {
    return section(
        "Decisions",
        "Time|Who|Action|Letters|Why|Change",
        digest.decisions.values().stream()
            .map(one -> {
              Line line = one.first();
              Item item = requireNonNull(line.item());
              String key = mask.facts(item.detail().facts()).key();
              String what =
                  one.sum().letters() == 1
                      ? Words.dotted(
                          key.isEmpty() ? item.letter() : key, one.sum().amounts().toString())
                      : one.sum().toString();
              String change =
                  diffs.apply(line).lines().stream()
                      .filter(part -> part.change() != Diff.Change.KEPT)
                      .limit(12)
                      .map(Diff.Line::text)
                      .collect(joining("\n"));
              return List.of(time(line), line.user(), line.action(), what, line.stated(), change);
            }));
  }

  private Review.Section rates(String by, Map<String, Digest.Rate> rates) {
    return section(
        "Revives that died again, by " + by,
        Words.capitalised(by) + "|Sent|Died again|Rate",
        rates.entrySet().stream()
            .filter(one ->
                !one.getKey().isEmpty() && (by.equals("reason") || one.getValue().died() > 0))
            .sorted(
                Comparator.comparingInt(
                        (Map.Entry<String, Digest.Rate> one) -> -one.getValue().died())
                    .thenComparing(Map.Entry::getKey))
            .limit(20)
            .map(one ->
                List.of(
                    mask.value(by, one.getKey()),
                    Words.number(one.getValue().sent()),
                    Words.number(one.getValue().died()),
                    Words.percent(one.getValue().died() / (double) one.getValue().sent()))));
  }

  /// As of now, since references and resolutions often come after an incident is closed.
  private Review.Section left(AuditReader log) {
    Stream<Line> now =
        digest.lastLines.values().stream()
            .filter(line ->
                Set.of(Stored.SETTLED, Stored.INTENT, Stored.OPEN)
                    .contains(requireNonNull(line.item()).state()))
            .collect(
                groupingBy(
                    line -> line.body().identity(),
                    mapping(line -> requireNonNull(line.item()).letter(), toList())))
            .entrySet()
            .stream()
            .flatMap(ids -> log.histories(ids.getKey(), ids.getValue()).values().stream())
            .map(List::getLast)
            .sorted(Comparator.comparingLong(Line::seq).thenComparingInt(Line::n));
    return section(
        "Left to do",
        "Letter|Source|Amount|What",
        now.flatMap(line -> {
          Item item = requireNonNull(line.item());
          String what =
              switch (item.state()) {
                case SETTLED ->
                    line.body().ref().isEmpty()
                        ? "Settled by " + line.user() + ", and awaits its reference"
                        : "";
                case INTENT -> "In doubt";
                case OPEN ->
                    item.detail().deaths() > 0
                        ? "Died again with " + mask.text(item.detail().facts().reasonOrNone())
                        : "";
                default -> "";
              };
          return what.isEmpty()
              ? Stream.empty()
              : Stream.of(
                  List.of(
                      mask.value("key", item.title()),
                      line.body().source(),
                      item.detail().facts().amount(),
                      what));
        }));
  }

  private static Review.Section section(String title, String headings, Stream<List<String>> rows) {
    List<List<String>> some = rows.limit(MAX_ROWS + 1L).toList();
    return new Review.Section(
        some.size() > MAX_ROWS ? title + " (the first " + MAX_ROWS + ")" : title,
        List.of(headings.split("\\|", -1)),
        some.subList(0, Math.min(MAX_ROWS, some.size())));
  }

  private static String time(Line line) {
    return Times.full(line.at()).replace(" UTC", "");
  }
}
