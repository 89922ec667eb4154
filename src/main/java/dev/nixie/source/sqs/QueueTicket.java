package dev.nixie.source.sqs;

import org.jspecify.annotations.Nullable;

/// Where a message's copy went, as the log keeps it.
///
/// @param copy its id there; empty for an intent
/// @param usual the least that the queue was seen to hold before
/// @param sent epoch milliseconds
record QueueTicket(String queue, String copy, long usual, long sent) {
  /// Null for anything but what [#toString] writes.
  static @Nullable QueueTicket parse(String text) {
    String[] parts = text.split(" ", -1);
    try {
      return parts.length == 4
          ? new QueueTicket(parts[0], parts[3], Long.parseLong(parts[1]), Long.parseLong(parts[2]))
          : null;
    } catch (NumberFormatException e) {
      return null;
    }
  }

  QueueTicket arrivedAs(String id) {
    return new QueueTicket(queue, id, usual, sent);
  }

  @Override
  public String toString() {
    return queue + " " + usual + " " + sent + " " + copy;
  }
}
