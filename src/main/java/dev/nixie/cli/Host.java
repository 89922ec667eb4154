package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import java.nio.file.Path;
import java.util.function.Consumer;

/// What the command line needs from the program around it.
public interface Host {
  /// Opens a profile, without connecting yet.
  ///
  /// @param profile a name or a file; empty for the only saved one
  Console open(String profile);

  boolean hasDisplay();

  /// Returns when the window is closed. With no profile to open, it shows the welcome screen.
  void showWindow(String profile);

  Setup setup();

  /// Runs the demo's servers while `use` runs, and hands it the profile's file.
  ///
  /// @param arrivals whether new rows keep dying
  void demo(int rows, boolean arrivals, Consumer<Path> use);
}
