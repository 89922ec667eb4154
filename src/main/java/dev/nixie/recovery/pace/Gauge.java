package dev.nixie.recovery.pace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.audit.LogJson;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/// What only a run's holder knows. It is stored with each sign of life, for others to see.
///
/// @param trial how many letters the trial has; 0 where there is none
/// @param limit on outstanding letters; 0 where there is none
/// @param backlog at the destination, with the run's own letters; negative where it is not known
/// @param perSecond 0 where it is too early to say
/// @param refusals how many letters the run has refused, by cause
public record Gauge(
    int trial,
    boolean inTrial,
    int limit,
    long backlog,
    double perSecond,
    Map<String, Integer> refusals) {
  private static final int CAUSES_KEPT = 12;

  public static Gauge parse(String text) {
    JsonNode json = LogJson.parse(text);
    var refusals = new LinkedHashMap<String, Integer>();
    json.path("refusals").forEachEntry((why, count) -> refusals.put(why, count.asInt()));
    return new Gauge(
        json.path("trial").asInt(),
        json.path("inTrial").asBoolean(),
        json.path("limit").asInt(),
        json.path("backlog").asLong(-1),
        json.path("perSecond").asDouble(),
        refusals);
  }

  /// Counts a refusal. Causes that name a time or a value are many, so the later ones share a line.
  public static void count(Map<String, Integer> refusals, String why) {
    refusals.merge(
        refusals.size() < CAUSES_KEPT || refusals.containsKey(why) ? why : "Other causes.",
        1,
        Integer::sum);
  }

  public int refused() {
    return refusals.values().stream().mapToInt(Integer::intValue).sum();
  }

  public String toJson() {
    ObjectNode json =
        LogJson.object()
            .put("trial", trial)
            .put("inTrial", inTrial)
            .put("limit", limit)
            .put("backlog", backlog)
            .put("perSecond", perSecond);
    refusals.forEach(json.putObject("refusals")::put);
    return json.toString();
  }

  /// `50 a minute: about 19 h to go`.
  public String estimate(int left) {
    if (perSecond <= 0) {
      return "too early to estimate";
    }
    String rate =
        perSecond >= 5
            ? Words.number(Math.round(perSecond)) + " a second"
            : Words.number(Math.max(1, Math.round(perSecond * 60))) + " a minute";
    return rate
        + ": about "
        + Times.span(Duration.ofSeconds((long) Math.ceil(left / perSecond)))
        + " to go";
  }
}
