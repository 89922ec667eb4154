package dev.nixie.source.kafka;

import dev.nixie.letter.Recent;
import org.jspecify.annotations.Nullable;

/// Where a letter's copy went, as the log keeps it.
///
/// @param at of the copy; for an intent, the end of that partition beforehand
/// @param deadEnds of the dead-letter topic beforehand: a second death lies beyond them
record Ticket(
    String topic, String topicId, Position at, boolean arrived, String mark, Offsets deadEnds) {
  /// A ticket is kept for each letter that is awaited, so they share their topics' names.
  private static final Recent<String, String> NAMES = new Recent<>(8, name -> name);

  /// Null for anything but what [#toString] writes.
  static @Nullable Ticket parse(String text) {
    String[] parts = text.split(" ", -1);
    Position at = parts.length == 6 ? Position.parse(parts[3]) : null;
    try {
      return at == null
          ? null
          : new Ticket(
              NAMES.get(parts[0]),
              NAMES.get(parts[1]),
              at,
              parts[2].equals("at"),
              parts[4],
              Offsets.parse(parts[5]));
    } catch (NumberFormatException e) {
      return null;
    }
  }

  Ticket arrivedAt(long offset) {
    return new Ticket(topic, topicId, new Position(at.partition(), offset), true, mark, deadEnds);
  }

  /// `orders 3:1207`.
  String place() {
    return topic + " " + at;
  }

  @Override
  public String toString() {
    return String.join(
        " ", topic, topicId, arrived ? "at" : "from", at.toString(), mark, deadEnds.toString());
  }
}
