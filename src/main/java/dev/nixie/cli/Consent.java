package dev.nixie.cli;

import picocli.CommandLine.Option;

/// The `--yes` of every command that asks before it changes something.
final class Consent {
  @Option(
      names = {"-y", "--yes"},
      description = "Do not ask first.")
  boolean yes;

  /// Asks, unless `--yes` was given. Where the answer is no, it says that nothing was changed.
  boolean isRefused(Terminal terminal) {
    if (yes || terminal.confirms()) {
      return false;
    }
    terminal.sayUnconfirmed();
    return true;
  }
}
