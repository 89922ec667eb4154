package dev.nixie.console;

import dev.nixie.discovery.Sketch;
import dev.nixie.discovery.Survey;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Function;

/// The use cases that come before a [Console]: finding dead letters, and keeping profiles. Every
/// method may block, and may throw a `Problem`.
public interface Setup {
  /// The saved profiles, by name.
  SortedMap<String, Path> profiles();

  /// Connects to nothing yet.
  Console open(Path profile);

  /// Starts the demo's servers, which last until the console is closed.
  Console demo();

  /// Tests a pasted address, and looks for dead letters there.
  ///
  /// @param options more keys for its connection: `ssh`, `properties`, `aws-profile` or `ca`
  /// @param password in place of one in the URL; or empty
  Survey survey(String address, Map<String, String> options, String password);

  Sketch sketch(Survey server, String table);

  /// Reads a few rows by this mapping. It changes nothing.
  Survey.Preview preview(Survey server, Map<String, Object> source);

  /// Saves a new profile.
  ///
  /// @param sources for each server, the keys of those that were chosen on it
  Path create(String name, boolean production, Map<Survey, List<Map<String, Object>>> sources);

  /// Someone else's profile with its mapping files inside it, as it would be saved. Nothing has
  /// run.
  String review(Path file);

  /// Saves a new profile with this text, once it has been approved.
  Path adopt(String name, String text);

  /// Replaces a profile's text, unless that is broken.
  void rewrite(Path profile, String text);

  /// The logins whose password is wrong or missing.
  List<String> lockedAccounts();

  /// Holds a password until Nixie ends.
  void unlock(String account, String password);

  /// Whether passwords that work go into the system's keychain from now on.
  void keepPasswords(boolean inKeychain);

  /// Why the last password could not be kept there, once; or nothing.
  String keychainTrouble();

  /// How to ask for a password as a last resort.
  void askWith(Function<String, Optional<String>> prompt);

  /// Where this workstation's log files are.
  Path logFolder();

  /// Where the window keeps what it remembers.
  Path memoryFile();
}
