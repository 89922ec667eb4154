package dev.nixie.audit;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.nixie.letter.Facts;
import java.time.Instant;

/// What an item keeps: what a revive erases, and what finance will ask for.
///
/// @param facts for a fix, with the kind, recipient and amount that were sent
/// @param version of the letter that was acted on
/// @param deaths how often it has died again after a revive
/// @param receipt what was done, or how the outcome is known
public record Detail(Facts facts, String version, int deaths, String receipt, Trail trail) {
  /// Empty text is left out. A run writes one for each letter, and a tree of nodes took a tenth of
  /// its time.
  String toJson() {
    var json =
        new StringBuilder(384)
            .append("{\"attempts\":")
            .append(facts.attempts())
            .append(",\"deaths\":")
            .append(deaths);
    if (facts.time() != null) {
      json.append(",\"time\":").append(facts.time().toEpochMilli());
    }
    if (trail.run() != 0) {
      json.append(",\"run\":").append(trail.run());
    }
    put(json, "key", facts.key());
    put(json, "reason", facts.reason());
    put(json, "kind", facts.kind());
    put(json, "recipient", facts.recipient());
    put(json, "amount", facts.amount());
    put(json, "version", version);
    put(json, "receipt", receipt);
    put(json, "ticket", trail.ticket());
    put(json, "witnessed", trail.witnessed());
    put(json, "earlier", trail.earlier());
    put(json, "twin", trail.twin());
    return json.append('}').toString();
  }

  private static void put(StringBuilder json, String name, String text) {
    if (!text.isEmpty()) {
      JsonStringEncoder.getInstance()
          .quoteAsString(text, json.append(",\"").append(name).append("\":\""));
      json.append('"');
    }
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
            json.path("run").asLong(),
            json.path("twin").asText()));
  }
}
