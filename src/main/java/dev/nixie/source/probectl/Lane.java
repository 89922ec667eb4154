package dev.nixie.source.probectl;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// One of probectl's dead-letter topics.
///
/// @param name such as `flow`, or `acme/flow` in a namespace
/// @param target the topic that its records left; empty for a lane that Nixie does not know
public record Lane(String topic, String name, String target) {
  /// Shared by all tenants, and written before anything was verified.
  static final String LEGACY = "probectl.deadletter.results";

  private static final Pattern TOPIC =
      Pattern.compile(
          "probectl\\.(?:(?<space>[a-z0-9][a-z0-9-]{0,62})\\.)??deadletter\\.(?<tail>.+)");
  private static final Map<String, String> TARGETS =
      Map.of(
          "results", "network.results",
          "results.endpoint", "endpoint.results",
          "results.rum", "rum.events",
          "device", "device.metrics",
          "flow", "flow.events",
          "otlp.metrics", "otlp.metrics",
          "otlp.traces", "otlp.traces",
          "otlp.logs", "otlp.logs");

  /// Empty for a topic that is not one of probectl's dead-letter topics.
  public static Optional<Lane> of(String topic) {
    Matcher parts = TOPIC.matcher(topic);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String space = parts.group("space");
    String tail = parts.group("tail");
    String target = TARGETS.get(tail);
    return Optional.of(
        new Lane(
            topic,
            (space == null ? "" : space + "/") + tail,
            target == null ? "" : "probectl." + (space == null ? "" : space + ".") + target));
  }
}
