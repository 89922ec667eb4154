package dev.nixie.source.sqs;

import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import java.time.Duration;
import java.util.List;

/// What a profile says about one dead-letter queue.
///
/// @param target the one queue that a revive may go to; empty to go by what SQS says
/// @param errors the attributes that can hold a reason, the first that a message has counting
/// @param kind the JSON pointer of the payload field that says what kind a message is
/// @param hideFor how long messages stay hidden if Nixie is killed while it holds them
public record QueueSpec(
    String queue,
    String target,
    List<String> errors,
    String kind,
    Duration hideFor,
    PayloadRules rules) {
  /// The keys that such a source may have, beside those of every source.
  public static final List<String> KEYS =
      List.of("queue", "target", "error-attribute", "kind", "hide-for");

  public static QueueSpec read(Setting source, PayloadRules rules) {
    Duration hideFor = source.get("hide-for").span().orElse(Duration.ofMinutes(2));
    if (hideFor.toSeconds() < 2 || hideFor.toMinutes() > 60) {
      throw source.get("hide-for").problem("give a time from 2s to 1h.");
    }
    return new QueueSpec(
        name(source.get("queue")),
        source.get("target").isPresent() ? name(source.get("target")) : "",
        source.get("error-attribute").list().stream().map(Setting::text).toList(),
        source.get("kind").isPresent()
            ? PayloadRules.pointer(source.get("kind")).toString()
            : "/type",
        hideFor,
        rules);
  }

  /// People paste a queue's URL or ARN as often as its name.
  private static String name(Setting queue) {
    String name = SqsAccount.nameIn(queue.text().strip());
    if (queue.text().contains(":sns:") || !name.matches("[\\w-]{1,80}(\\.fifo)?")) {
      throw queue.problem(
          "write the name of an SQS queue. A topic would feed every queue that subscribes to it.");
    }
    return name;
  }
}
