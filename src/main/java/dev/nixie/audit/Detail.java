package dev.nixie.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.letter.Facts;
import java.time.Instant;

/// What an item keeps: what a revive erases, and what finance will ask for.
///
/// @param facts for a fix, with the kind, recipient and amount that were sent
/// @param version of the letter that was acted on
/// @param deaths how often it has died again after a revive
/// @param receipt what was done, or how the outcome is known
public record Detail(Facts facts, String version, int deaths, String receipt, Trail trail) {
  String toJson() {
    ObjectNode json =
        LogJson.object()
            .put("key", facts.key())
            .put("reason", facts.reason())
            .put("attempts", facts.attempts())
            .put("time", facts.time() == null ? null : facts.time().toEpochMilli())
            .put("kind", facts.kind())
            .put("recipient", facts.recipient())
            .put("amount", facts.amount())
            .put("version", version)
            .put("deaths", deaths)
            .put("receipt", receipt);
    if (trail.run() != 0) {
      json.put("run", trail.run());
    }
    if (!(trail.ticket().isEmpty() && trail.witnessed().isEmpty() && trail.earlier().isEmpty())) {
      json.put("ticket", trail.ticket())
          .put("witnessed", trail.witnessed())
          .put("earlier", trail.earlier());
    }
    return json.toString();
  }

  static Detail parse(String text) {
    JsonNode json = LogJson.parse(text);
    JsonNode time = json.path("time");
    return new Detail(
        new Facts(
            json.path("key").asText(),
            json.path("reason").asText(),
            json.path("attempts").asInt(),
            time.isNumber() ? Instant.ofEpochMilli(time.asLong()) : null,
            json.path("kind").asText(),
            json.path("recipient").asText(),
            json.path("amount").asText()),
        json.path("version").asText(),
        json.path("deaths").asInt(),
        json.path("receipt").asText(),
        new Trail(
            json.path("ticket").asText(),
            json.path("witnessed").asText(),
            json.path("earlier").asText(),
            json.path("run").asLong()));
  }
}
