package dev.nixie.recovery.pace;

import java.util.ArrayDeque;
import java.util.Deque;

/// How fast a run has lately been going, from the times of its batches.
final class Speed {
  private static final int KEPT = 40;

  private record Sent(long at, int letters) {}

  private final Deque<Sent> batches = new ArrayDeque<>();

  void sent(int letters, long now) {
    batches.add(new Sent(now, letters));
    if (batches.size() > KEPT) {
      batches.remove();
    }
  }

  /// Letters a second, or 0 where it is too early to say. It falls while the next batch is overdue.
  double perSecond(long now) {
    if (batches.size() < 2) {
      return 0;
    }
    long taken = batches.getLast().at() - batches.getFirst().at();
    long gap = taken / (batches.size() - 1);
    int letters = batches.stream().mapToInt(Sent::letters).sum() - batches.getLast().letters();
    return letters * 1e9 / Math.max(1, Math.max(taken, now - gap - batches.getFirst().at()));
  }
}
