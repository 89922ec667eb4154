package dev.nixie.source;

import java.util.Set;
import java.util.function.IntPredicate;

/// Reads a source in which reading is itself a change: it hides the letters for a while, and counts
/// as a delivery. A scan of such a source gives only what its browser has seen.
public interface Browser {
  /// What is known without reading.
  ///
  /// @param depth about how many letters the source holds
  /// @param unread about how many of them have not been seen
  /// @param hidden about how many of those another reader holds
  /// @param refusal why it must not be browsed, or nothing
  record Sight(long depth, long unread, long hidden, String text, String refusal) {}

  Sight sight();

  /// How much the places hold that its letters go back to, in words. It reads no letter.
  String upstream();

  /// Reads letters, and keeps them hidden until [#release] or a moment of idleness. The log must
  /// have the entry first.
  ///
  /// @param until it may stop once it has seen these; empty for all
  /// @param progress told how many it has; returns false to stop
  /// @return whether it has seen all of `until`
  boolean browse(Set<String> until, IntPredicate progress);

  /// For a run that is under way: reads what has arrived, since that may be its own letters.
  void glance();

  /// These have been handled, perhaps by someone else, and no longer count as seen.
  void forget(Set<String> handled);

  /// Makes what it holds visible again.
  void release();
}
