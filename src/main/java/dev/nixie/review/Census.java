package dev.nixie.review;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.audit.LogJson;
import dev.nixie.letter.Mask;
import dev.nixie.letter.Money;
import dev.nixie.letter.ReasonClass;
import dev.nixie.letter.Totals;
import dev.nixie.triage.Group;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/// The open letters by group, at one moment. A revive erases the evidence, so these go into the
/// log.
public record Census(Instant at, List<Count> counts) {
  /// One is taken this often while an incident is open. After three times as long, nobody was
  /// watching.
  public static final Duration EVERY = Duration.ofMinutes(1);

  private static final int MAX_GROUPS = 100;
  private static final String KEY = "groups";
  private static final String SOURCES = "sources";

  /// One group.
  ///
  /// @param identity of its source, whose name may differ between profiles
  public record Count(
      String identity,
      String source,
      String reason,
      ReasonClass type,
      int letters,
      Totals amounts) {}

  /// Groups beyond the largest share a line for their source and class.
  ///
  /// @param counted every source that was counted, empty ones too
  public static Body describe(List<Group> groups, List<Origin> counted) {
    ObjectNode sources = LogJson.object();
    counted.forEach(origin -> sources.put(origin.name(), origin.source().identity()));
    ObjectNode json = LogJson.object();
    ArrayNode lines = json.putArray(KEY);
    var kept = new LinkedHashMap<List<String>, Count>();
    groups.stream()
        .sorted(Comparator.comparingInt(Group::count).reversed())
        .forEach(group -> {
          var count =
              new Count(
                  "",
                  group.source(),
                  kept.size() < MAX_GROUPS ? group.reason() : "(other reasons)",
                  group.reasonClass(),
                  group.count(),
                  group.amounts());
          kept.merge(
              List.of(count.source, count.reason, count.type.name()),
              count,
              (one, other) ->
                  new Count(
                      one.identity,
                      one.source,
                      one.reason,
                      one.type,
                      one.letters + other.letters,
                      one.amounts.plusAll(other.amounts)));
        });
    for (Count count : kept.values()) {
      ObjectNode amounts =
          lines
              .addObject()
              .put("source", count.source)
              .put("reason", count.reason)
              .put("class", count.type.name())
              .put("count", count.letters)
              .putObject("amounts");
      count.amounts.byUnit().forEach((unit, sum) -> amounts.put(unit, sum.toPlainString()));
    }
    return Body.here("", "").with(Map.of(KEY, lines.toString(), SOURCES, sources.toString()));
  }

  /// A source that is not in this count's profile keeps its earlier groups.
  static Census of(Line line, Mask mask, List<Count> earlier) {
    JsonNode sources = LogJson.parse(line.body().about(SOURCES));
    List<String> counted = sources.valueStream().map(JsonNode::asText).toList();
    Stream<Count> fresh =
        LogJson.parse(line.body().about(KEY))
            .valueStream()
            .map(json ->
                new Count(
                    sources.path(json.path("source").asText()).asText(),
                    json.path("source").asText(),
                    mask.text(json.path("reason").asText()),
                    Stream.of(ReasonClass.values())
                        .filter(type -> type.name().equals(json.path("class").asText()))
                        .findFirst()
                        .orElse(ReasonClass.UNKNOWN),
                    json.path("count").asInt(),
                    json.path("amounts")
                        .propertyStream()
                        .map(sum ->
                            Money.parse(sum.getValue().asText())
                                .map(money -> new Money(sum.getKey(), money.value()))
                                .orElse(null))
                        .reduce(Totals.NONE, Totals::plus, Totals::plusAll)));
    return new Census(
        line.at(),
        Stream.concat(fresh, earlier.stream().filter(count -> !counted.contains(count.identity)))
            .toList());
  }

  public int letters(Set<ReasonClass> types) {
    return counts.stream()
        .filter(count -> types.contains(count.type))
        .mapToInt(Count::letters)
        .sum();
  }

  public int letters() {
    return letters(Set.of(ReasonClass.values()));
  }

  public Totals amounts() {
    return counts.stream().map(Count::amounts).reduce(Totals.NONE, Totals::plusAll);
  }

  public Review.Section board() {
    return new Review.Section(
        "The board at " + Times.full(at) + (counts.isEmpty() ? ": no open letters" : ""),
        List.of("Class", "Source", "Reason", "Letters", "At stake"),
        counts.stream()
            .map(count ->
                List.of(
                    Words.name(count.type),
                    count.source,
                    count.reason,
                    Words.number(count.letters),
                    count.amounts.toString()))
            .toList());
  }
}
