package dev.nixie.letter;

import dev.nixie.wording.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a message carries beside its payload, and where a revive would send it.
///
/// @param destination empty where it has none that may be used
/// @param readers who consumes the destination
/// @param mark that of the letter whose revive this one may be the second death of
public record Envelope(
    @Nullable Bytes key,
    List<Header> headers,
    String destination,
    int partition,
    List<String> readers,
    String mark) {
  /// A table's row has none.
  public static final Envelope NONE = new Envelope(null, List.of(), "", -1, List.of(), "");

  /// `orders, read by billing and shipping`.
  public String route() {
    return destination.isEmpty()
        ? ""
        : destination
            + (readers.isEmpty()
                ? ", which no consumer group reads"
                : ", read by " + Words.list(readers));
  }
}
