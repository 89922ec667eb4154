package dev.nixie.recovery;

import java.util.concurrent.CompletableFuture;

/// One batch's place among those that write one after the other.
final class Turn {
  private final CompletableFuture<?> before;
  private final CompletableFuture<Boolean> passed = new CompletableFuture<>();

  private Turn(CompletableFuture<?> before) {
    this.before = before;
  }

  static Turn first() {
    return new Turn(CompletableFuture.completedFuture(true));
  }

  Turn next() {
    return new Turn(passed);
  }

  /// Throws what the batch before has thrown, if that came before it had passed its turn on.
  void await() {
    before.join();
  }

  /// Lets the next batch write, while this one has only its outcomes left to record.
  void pass() {
    passed.complete(true);
  }

  /// Passes the turn on when the batch ends, or its failure.
  void endWith(CompletableFuture<?> batch) {
    var _ =
        batch
            .runAfterBoth(before, this::pass)
            .exceptionally(failure -> {
              passed.completeExceptionally(failure);
              return null;
            });
  }
}
