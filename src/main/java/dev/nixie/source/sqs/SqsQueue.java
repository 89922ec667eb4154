package dev.nixie.source.sqs;

import dev.nixie.letter.Bytes;
import dev.nixie.payload.Json;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A queue as its attributes describe it. Its counts are approximate, and can lag by a minute.
record SqsQueue(String name, String url, Map<String, String> attributes) {
  /// The least that any queue took before the limit rose to 1 MiB.
  static final int USUAL_BYTES = 256 << 10;

  String arn() {
    return attributes.getOrDefault("QueueArn", name);
  }

  boolean isFifo() {
    return name.endsWith(".fifo");
  }

  long visible() {
    return number("ApproximateNumberOfMessages", 0);
  }

  /// Those that a reader holds, or that are delayed.
  long hidden() {
    return number("ApproximateNumberOfMessagesNotVisible", 0)
        + number("ApproximateNumberOfMessagesDelayed", 0);
  }

  long depth() {
    return visible() + hidden();
  }

  long maxBytes() {
    return number("MaximumMessageSize", USUAL_BYTES);
  }

  /// Null where the server does not say.
  @Nullable Duration retention() {
    long seconds = number("MessageRetentionPeriod", 0);
    return seconds == 0 ? null : Duration.ofSeconds(seconds);
  }

  /// Why it must not be read, or nothing.
  String refusal() {
    Json policy = Json.parseOrNull(Bytes.of(attributes.getOrDefault("RedrivePolicy", "")));
    Json next = policy == null ? null : policy.members().get("deadLetterTargetArn");
    return next == null
        ? ""
        : "%s has a redrive policy of its own, so reading could push its messages on to %s. Remove that policy first."
            .formatted(name, SqsAccount.nameIn(next.scalar()));
  }

  private long number(String key, long otherwise) {
    String text = attributes.getOrDefault(key, "");
    return text.matches("\\d{1,18}") ? Long.parseLong(text) : otherwise;
  }
}
