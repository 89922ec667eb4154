package dev.nixie.letter;

import dev.nixie.wording.Times;
import java.math.BigInteger;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// One header of a message. A name can come twice, and a null value is not an empty one.
///
/// @param failure whether it describes the failure, so that a revive leaves it out
public record Header(String name, @Nullable Bytes value, Reading reading, boolean failure) {
  /// What the bytes of a value mean.
  public enum Reading {
    TEXT,
    /// A signed big-endian number of up to eight bytes.
    NUMBER,
    /// Such a number, of milliseconds since the epoch.
    TIME,
    /// JSON, which travels in front of the payload and not among the message's own headers.
    EMBEDDED
  }

  /// The value as a person reads it.
  public String text() {
    if (value == null || value.size() == 0) {
      return value == null ? "(null)" : "(empty)";
    } else if (reading == Reading.TEXT
        || reading == Reading.EMBEDDED
        || value.size() > Long.BYTES) {
      return value.textOrHex();
    }
    long number = new BigInteger(value.toArray()).longValue();
    return reading == Reading.NUMBER
        ? Long.toString(number)
        : Times.full(Instant.ofEpochMilli(number));
  }
}
