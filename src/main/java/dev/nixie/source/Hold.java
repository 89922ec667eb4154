package dev.nixie.source;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Some letters of a source, found again in order to be shown or acted on.
public interface Hold extends AutoCloseable {
  /// The next few, with their contents. Empty when no more can be found.
  List<Letter> next();

  /// Every letter that [#next] has yet to give.
  default void forEach(Consumer<Letter> sink) {
    for (List<Letter> some = next(); !some.isEmpty(); some = next()) {
      some.forEach(sink);
    }
  }

  /// What sending these would come to, for the intent of a source that is not `ATOMIC`. Each ticket
  /// lets [Source#trace] find the copy, should the outcome never be recorded.
  default List<Result.Done> prepare(Action action, List<Change> changes) {
    throw new UnsupportedOperationException("This source writes in the log's transaction");
  }

  /// One result per change. Each is guarded on the letter's version, and on its checks again.
  List<Result> apply(Action action, List<Change> changes);

  /// For a close that changes nothing in the source yet.
  static List<Result> unchanged(List<Change> changes, String receipt) {
    return changes.stream()
        .<Result>map(change -> new Result.Done(change.letter(), "", receipt, ""))
        .toList();
  }

  /// Deletes originals, and returns the ids of those that remain.
  default Set<String> remove(List<String> ids) {
    throw new UnsupportedOperationException("This source keeps its letters");
  }

  @Override
  default void close() {}

  /// One letter to act on, as it was found.
  ///
  /// @param payload what a fix sends in place of the letter's own
  record Change(Letter letter, @Nullable Bytes payload) {
    /// The letter as it is sent.
    ///
    /// @param amountIn reads the amount from a payload
    public Letter sent(Function<Bytes, String> amountIn) {
      return payload == null
          ? letter
          : letter.withPayload(payload).withAmount(amountIn.apply(payload));
    }
  }
}
