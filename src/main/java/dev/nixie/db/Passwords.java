package dev.nixie.db;

import java.util.stream.Stream;

/// Where a password comes from when the environment and the password file have none that works.
public interface Passwords {
  Passwords NONE = _ -> Stream.empty();

  /// Each is tried in turn, and the next is not asked for until the last has failed.
  Stream<String> candidates(Address address);

  /// None of them worked.
  default void failed(Address address) {}

  default void worked(Address address, String password) {}
}
