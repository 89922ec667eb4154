package dev.nixie.letter;

import dev.nixie.wording.Words;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What a message carries beside its payload, and where a revive would send it.
///
/// @param destination empty where it has none that may be used
/// @param partition negative where the destination has none
/// @param readers who consumes the destination
/// @param original where acting on it deletes it from its source
/// @param mark that of the letter whose revive this one may be the second death of. It is a digest,
///   and seldom asked for
public record Envelope(
    @Nullable Bytes key,
    List<Header> headers,
    String destination,
    int partition,
    List<String> readers,
    Supplier<String> mark,
    @Nullable Original original) {
  /// A table's row has none.
  public static final Envelope NONE = new Envelope(null, List.of(), "", -1, List.of(), () -> "");

  public Envelope(
      @Nullable Bytes key,
      List<Header> headers,
      String destination,
      int partition,
      List<String> readers,
      Supplier<String> mark) {
    this(key, headers, destination, partition, readers, mark, null);
  }

  /// See [Original#twin].
  public String twin() {
    return original == null ? "" : original.twin();
  }

  /// `orders, read by billing and shipping`.
  public String route() {
    return destination.isEmpty() || (partition < 0 && readers.isEmpty())
        ? destination
        : destination
            + (readers.isEmpty()
                ? ", which no consumer group reads"
                : ", read by " + Words.list(readers));
  }
}
