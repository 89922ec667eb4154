package dev.nixie.source;

import java.util.Set;

/// Another tool that works through a source's letters in order, and resends each whatever the log
/// says. Only `recovery` may call [#advance].
public interface Replayer {
  String name();

  /// What it has yet to do with these letters, which have been handled.
  Backlog backlog(Set<String> handled);

  /// Moves it past the backlog's first letters. It never moves back.
  void advance(Backlog backlog);

  /// The handled letters that it would resend.
  ///
  /// @param passable how many of them have no open letter before them
  /// @param from where it stands, and `to` where it would stand after those
  record Backlog(int resends, int passable, String from, String to) {}
}
