package dev.nixie.letter;

import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// What is known about a letter without reading its payload. Unknown text is empty.
///
/// @param reason as the source stores it; see [#reasonOrNone]
/// @param attempts 0 where the source does not count them
/// @param amount as the payload spells it
public record Facts(
    String key,
    String reason,
    int attempts,
    @Nullable Instant time,
    String kind,
    String recipient,
    String amount) {
  public static final String NO_REASON = "(no reason recorded)";

  public static final Facts NONE = new Facts("", "", 0, null, "", "", "");

  public String reasonOrNone() {
    return reason.isBlank() ? NO_REASON : reason;
  }

  /// As people read them. What is not known is empty.
  public SequencedMap<String, String> labelled() {
    var labelled = new LinkedHashMap<String, String>();
    labelled.put("Key", key);
    labelled.put("Reason", reasonOrNone());
    labelled.put("Attempts", attempts == 0 ? "" : Words.number(attempts));
    labelled.put("Time", Times.full(time));
    labelled.put("Kind", kind);
    labelled.put("Recipient", recipient);
    labelled.put("Amount", amount);
    return labelled;
  }

  public Facts withAmount(String other) {
    return new Facts(key, reason, attempts, time, kind, recipient, other);
  }

  /// These facts, with those that come from the payload taken from an edited letter.
  public Facts withPayloadOf(Facts edited) {
    return new Facts(key, reason, attempts, time, edited.kind, edited.recipient, edited.amount);
  }
}
