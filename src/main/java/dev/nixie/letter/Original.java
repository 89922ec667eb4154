package dev.nixie.letter;

import java.util.List;

/// A message exactly as its source gave it, where acting on it deletes it there.
public interface Original {
  /// All of it, for the log to keep. Its source can make the letter of that again.
  Bytes sealed();

  /// What it shares with the other dead letters of the same delivery, of which only one may be
  /// sent. Empty where there can be none.
  default String twin() {
    return "";
  }

  /// The ids of the letters that their source delivers before this one, in a strict order.
  default List<String> ahead() {
    return List.of();
  }
}
