package dev.nixie.audit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toUnmodifiableMap;

import dev.nixie.wording.Words;
import java.util.Map;
import java.util.stream.Stream;

/// The states that the log stores. All others are derived.
public enum Stored {
  OPEN,
  INTENT,
  SENT,
  CONFIRMED,
  /// It died again under another id, which carries its history on.
  RETURNED,
  SKIPPED,
  SETTLED;

  private static final Map<String, Stored> BY_NAME =
      Stream.of(values()).collect(toUnmodifiableMap(Words::name, state -> state));

  /// As the log spells it.
  static Stored named(String name) {
    return requireNonNull(BY_NAME.get(name), name);
  }

  public boolean isAwaited() {
    return this == INTENT || this == SENT;
  }

  /// Whether nothing can make it open again under this id, where a source deletes its originals.
  public boolean isHandled() {
    return this != OPEN && this != INTENT;
  }

  public boolean isClosed() {
    return this == SKIPPED || this == SETTLED;
  }
}
