package dev.nixie.review;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Diff;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// Reads a period of the log, a line at a time, and makes its [Review].
public final class Reviewer {
  private static final int MAX_ROWS = 500;
  private static final Set<String> EVENTS =
      Set.of(
          Line.NOTE,
          Line.INCIDENT_OPEN,
          Line.INCIDENT_CLOSE,
          Line.HALT,
          Line.STOP,
          Line.TAKE_OVER,
          Line.GO_AHEAD,
          Line.CLASSIFY,
          Line.CONTAIN,
          Line.APPROVE,
          Line.OVERRIDE,
          Line.REVEAL,
          Line.ACKNOWLEDGE);

  private record Decision(Line first, Sum sum) {}

  private record Rate(int sent, int died) {}

  private final Mask mask;
  private final Function<Line, Diff> diffs;
  private final List<Census> censuses = new ArrayList<>();
  private final List<Line> events = new ArrayList<>();
  private final Map<String, Decision> decisions = new LinkedHashMap<>();
  private final Map<String, Line> lastLines = new LinkedHashMap<>();
  private final Map<String, Facts> sentAs = new HashMap<>();
  private final Map<String, Rate> byReason = new HashMap<>();
  private final Map<String, Rate> byRecipient = new HashMap<>();

  public Reviewer(Mask mask, Function<Line, Diff> diffs) {
    this.mask = mask;
    this.diffs = diffs;
  }

  public Review review(AuditReader log, Incident.Period period, String chain) {
    log.forEach(
        new AuditFilter(List.of(), List.of(), "", "", "", period.since(), period.until()),
        this::take);
    log.forEach(
        new AuditFilter(List.of(), List.of(), "", Line.CENSUS, "", period.since(), period.until()),
        line ->
            censuses.add(
                Census.of(
                    line, mask, censuses.isEmpty() ? List.of() : censuses.getLast().counts())));
    List<Review.Mark> marks =
        Stream.concat(decisions.values().stream().map(Decision::first), events.stream())
            .sorted(Comparator.comparingLong(Line::seq))
            .limit(MAX_ROWS)
            .map(line -> new Review.Mark(line.at(), line.sentence()))
            .toList();
    List<Review.Section> sections =
        Stream.of(
                overrides(),
                causes(),
                timeline(),
                decisions(),
                rates("reason", byReason),
                rates("recipient", byRecipient),
                left(log))
            .filter(section -> !section.rows().isEmpty())
            .toList();
    return new Review(
        period.title(),
        period.since(),
        requireNonNullElse(period.until(), Instant.now()),
        figures(period.since()),
        censuses,
        marks,
        sections,
        chain);
  }

  private void take(Line line) {
    Item item = line.item();
    if (item == null) {
      if (EVENTS.contains(line.action())) {
        events.add(line);
      }
      return;
    }
    String letter = line.body().identity() + " " + item.letter();
    lastLines.put(letter, line);
    line.decision()
        .ifPresent(
            action -> {
              decisions.merge(
                  line.run() + " " + line.user(),
                  new Decision(line, Sum.of(item)),
                  (one, other) -> new Decision(one.first, one.sum.plus(other.sum)));
              if (action.sends()) {
                sentAs.put(letter, item.detail().facts());
                rate(item.detail().facts(), new Rate(1, 0));
              }
            });
    Facts sent = line.action().equals(Line.DIED_AGAIN) ? sentAs.remove(letter) : null;
    if (sent != null) {
      rate(sent, new Rate(0, 1));
    }
  }

  private void rate(Facts facts, Rate more) {
    BinaryOperator<Rate> add =
        (one, other) -> new Rate(one.sent + other.sent, one.died + other.died);
    byReason.merge(facts.reasonOrNone(), more, add);
    byRecipient.merge(facts.recipient(), more, add);
  }

  private Map<String, String> figures(Instant since) {
    var figures = new LinkedHashMap<String, String>();
    Optional<Instant> acted = decisions.values().stream().map(one -> one.first.at()).findFirst();
    figures.put(
        "Time to first action",
        acted.map(at -> Times.span(Duration.between(since, at))).orElse("none yet"));
    // Recovered when the last letter had its outcome, provided that none is open or unproven.
    boolean over =
        !censuses.isEmpty()
            && censuses.getLast().letters() == 0
            && sum(Stored::isAwaited).letters() == 0;
    figures.put(
        "Time to recovery",
        lastLines.values().stream()
            .filter(line -> !line.action().equals(Words.name(Action.REFERENCE)))
            .map(Line::at)
            .max(Comparator.naturalOrder())
            .filter(_ -> over)
            .map(at -> Times.span(Duration.between(since, at)))
            .orElse(censuses.isEmpty() ? "not known" : "not yet"));
    figures.put("Recovered", sum(Stored.CONFIRMED::equals).toString());
    figures.put("Sent, not confirmed", sum(Stored::isAwaited).toString());
    figures.put("Settled", sum(Stored.SETTLED::equals).toString());
    figures.put("Skipped", sum(Stored.SKIPPED::equals).toString());
    figures.put(
        "Still open",
        censuses.isEmpty()
            ? "nobody counted"
            : new Sum(censuses.getLast().letters(), censuses.getLast().amounts())
                + ", at "
                + Times.minute(censuses.getLast().at(), censuses.getLast().at()));
    return figures;
  }

  private Sum sum(Predicate<Stored> state) {
    return lastLines.values().stream()
        .map(line -> requireNonNull(line.item()))
        .filter(item -> state.test(item.state()))
        .map(Sum::of)
        .reduce(Sum.NONE, Sum::plus);
  }

  private Review.Section overrides() {
    return section(
        "▲ Run without a second pair of eyes",
        "Time|Who|Run|Why",
        events.stream()
            .filter(line -> line.action().equals(Line.OVERRIDE))
            .map(
                line ->
                    List.of(
                        time(line), line.user(), Long.toString(line.run()), line.body().note())));
  }

  private Review.Section causes() {
    var peaks = new LinkedHashMap<String, Census.Count>();
    censuses.forEach(
        census ->
            census
                .counts()
                .forEach(
                    count ->
                        peaks.merge(
                            count.source() + " " + count.reason(),
                            count,
                            (one, other) -> one.letters() >= other.letters() ? one : other)));
    return section(
        "Causes",
        "Reason|Source|Class|At its peak|At stake then",
        peaks.values().stream()
            .sorted(Comparator.comparingInt(Census.Count::letters).reversed())
            .map(
                count ->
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
        events.stream()
            .map(
                line ->
                    List.of(
                        time(line), line.user(), line.action().replace('-', ' '), line.remarks())));
  }

  private Review.Section decisions() {
    return section(
        "Decisions",
        "Time|Who|Action|Letters|Why|Change",
        decisions.values().stream()
            .map(
                one -> {
                  Line line = one.first;
                  Item item = requireNonNull(line.item());
                  String key = mask.facts(item.detail().facts()).key();
                  String what =
                      one.sum.letters() == 1
                          ? Words.dotted(
                              key.isEmpty() ? item.letter() : key, one.sum.amounts().toString())
                          : one.sum.toString();
                  String change =
                      diffs.apply(line).lines().stream()
                          .filter(part -> part.change() != Diff.Change.KEPT)
                          .limit(12)
                          .map(Diff.Line::text)
                          .collect(joining("\n"));
                  return List.of(
                      time(line), line.user(), line.action(), what, line.stated(), change);
                }));
  }

  private Review.Section rates(String by, Map<String, Rate> rates) {
    return section(
        "Revives that died again, by " + by,
        Words.capitalised(by) + "|Sent|Died again|Rate",
        rates.entrySet().stream()
            .filter(
                one -> !one.getKey().isEmpty() && (by.equals("reason") || one.getValue().died > 0))
            .sorted(
                Comparator.comparingInt((Map.Entry<String, Rate> one) -> -one.getValue().died)
                    .thenComparing(Map.Entry::getKey))
            .limit(20)
            .map(
                one ->
                    List.of(
                        mask.value(by, one.getKey()),
                        Words.number(one.getValue().sent),
                        Words.number(one.getValue().died),
                        Words.percent(one.getValue().died / (double) one.getValue().sent))));
  }

  /// As of now, since references and resolutions often come after an incident is closed.
  private Review.Section left(AuditReader log) {
    Stream<Line> now =
        lastLines.values().stream()
            .filter(
                line ->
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
        now.flatMap(
            line -> {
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
