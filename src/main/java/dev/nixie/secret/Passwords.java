package dev.nixie.secret;

import java.util.Iterator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Where a password comes from when the environment and the password file have none that works. An
/// account is `USER@HOST:PORT`.
public interface Passwords {
  Passwords NONE = _ -> Stream.empty();

  /// Each is tried in turn, and the next is not asked for until the last has failed.
  Stream<String> candidates(String account);

  /// None of them worked.
  default void failed(String account) {}

  default void worked(String account, String password) {}

  /// Tries with no password, then with each candidate for as long as the server refuses.
  ///
  /// @param refused whether a failure is one of the password
  default <T> T logIn(
      String account, Function<@Nullable String, T> attempt, Predicate<RuntimeException> refused) {
    Iterator<String> more = candidates(account).iterator();
    for (String password = null; ; password = more.next()) {
      try {
        T opened = attempt.apply(password);
        if (password != null) {
          worked(account, password);
        }
        return opened;
      } catch (RuntimeException e) {
        if (!refused.test(e)) {
          throw e;
        } else if (!more.hasNext()) {
          failed(account);
          throw e;
        }
      }
    }
  }
}
