package dev.nixie.cli;

/// The exit codes, which scripts rely on.
final class Exit {
  static final int DONE = 0;
  static final int FAILURE = 1;
  static final int USAGE = 2;

  /// Some letters were refused or are in doubt, or the action waits for a go-ahead.
  static final int PARTIAL = 3;

  private Exit() {}
}
