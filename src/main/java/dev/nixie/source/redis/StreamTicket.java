package dev.nixie.source.redis;

import org.jspecify.annotations.Nullable;

/// Where an entry's copy went, as the log keeps it.
///
/// @param at of the copy; for an intent, the end of its stream beforehand
/// @param digest of the fields that were sent
/// @param deadEnd of the dead-letter stream beforehand: a second death lies beyond it
record StreamTicket(boolean arrived, EntryId at, String digest, EntryId deadEnd, String key) {
  /// Null for anything but what [#toString] writes.
  static @Nullable StreamTicket parse(String text) {
    String[] parts = text.split(" ", 5);
    return parts.length == 5 && EntryId.isOne(parts[1]) && EntryId.isOne(parts[3])
        ? new StreamTicket(
            parts[0].equals("at"), EntryId.of(parts[1]), parts[2], EntryId.of(parts[3]), parts[4])
        : null;
  }

  StreamTicket arrivedAt(EntryId copy) {
    return new StreamTicket(true, copy, digest, deadEnd, key);
  }

  @Override
  public String toString() {
    return String.join(
        " ", arrived ? "at" : "from", at.toString(), digest, deadEnd.toString(), key);
  }
}
