package dev.nixie.app;

import com.github.javakeyring.BackendNotSupportedException;
import com.github.javakeyring.Keyring;
import dev.nixie.secret.Passwords;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/// Passwords that were typed, kept in memory, and those in the system's keychain. None is ever
/// written to a file.
final class Secrets implements Passwords {
  private static final String SERVICE = "nixie";
  private static final int PROMPTS = 3;

  private final Map<String, String> typed = new ConcurrentHashMap<>();
  private final Set<String> locked = new ConcurrentSkipListSet<>();

  /// The keychain is asked once for each, since it may ask the user in turn.
  private final Map<String, Optional<String>> stored = new ConcurrentHashMap<>();

  private final AtomicReference<String> trouble = new AtomicReference<>("");
  private final boolean useKeychain;
  private volatile Function<String, Optional<String>> prompt = _ -> Optional.empty();
  private volatile boolean keeping;

  /// On Linux a keychain is reached through the desktop session's bus.
  Secrets(Map<String, String> environment) {
    useKeychain =
        !System.getProperty("os.name", "").startsWith("Linux")
            || environment.containsKey("DBUS_SESSION_BUS_ADDRESS");
  }

  @Override
  public Stream<String> candidates(String account) {
    Supplier<Optional<String>> ask =
        () ->
            locked.contains(account)
                ? Optional.empty()
                : prompt.apply("Password for " + account + ": ");
    return Stream.concat(
            Stream.<Supplier<Optional<String>>>of(
                () -> Optional.ofNullable(typed.get(account)),
                () -> stored.computeIfAbsent(account, this::fromKeychain)),
            Collections.nCopies(PROMPTS, ask).stream())
        .map(Supplier::get)
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  @Override
  public void failed(String account) {
    typed.remove(account);
    locked.add(account);
  }

  @Override
  public void worked(String account, String password) {
    typed.put(account, password);
    locked.remove(account);
    if (keeping && !Optional.of(password).equals(stored.put(account, Optional.of(password)))) {
      try (Keyring keyring = keychain()) {
        keyring.setPassword(SERVICE, account, password);
      } catch (Exception e) {
        trouble.set(
            "The password works, but there is no keychain to keep it in. Put it in ~/.pgpass, or type it each time.");
      }
    }
  }

  List<String> locked() {
    return List.copyOf(locked);
  }

  void put(String account, String password) {
    typed.put(account, password);
  }

  void keep(boolean inKeychain) {
    keeping = inKeychain;
  }

  String takeTrouble() {
    return trouble.getAndSet("");
  }

  void askWith(Function<String, Optional<String>> asker) {
    prompt = asker;
  }

  private Optional<String> fromKeychain(String account) {
    try (Keyring keyring = keychain()) {
      return Optional.ofNullable(keyring.getPassword(SERVICE, account));
    } catch (Exception noneThere) {
      return Optional.empty();
    }
  }

  private Keyring keychain() throws BackendNotSupportedException {
    if (!useKeychain) {
      throw new BackendNotSupportedException("There is no desktop session");
    }
    return Keyring.create();
  }
}
