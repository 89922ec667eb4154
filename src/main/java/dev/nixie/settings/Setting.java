package dev.nixie.settings;

import static java.util.stream.Collectors.joining;

import dev.nixie.problem.Problem;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One value of a profile or mapping. A key that is not there is a setting too: an absent one.
public final class Setting {
  /// Where a value stands.
  record Place(String file, int line, String key) {
    Place child(String name, int childLine) {
      return new Place(file, childLine, key.isEmpty() ? name : key + "." + name);
    }

    Problem problem(String what) {
      return new Problem(
          "%s, line %d%s: %s".formatted(file, line, key.isEmpty() ? "" : ", key " + key, what));
    }
  }

  sealed interface Value {}

  record Text(String text) implements Value {}

  record Items(List<Setting> items) implements Value {}

  record Keys(Map<String, Setting> keys) implements Value {}

  private final Place place;
  private final @Nullable Value value;

  Setting(Place place, @Nullable Value value) {
    this.place = place;
    this.value = value;
  }

  public boolean isPresent() {
    return value != null;
  }

  public boolean isText() {
    return value instanceof Text;
  }

  /// A mistake in this setting, for the caller to throw.
  public Problem problem(String what) {
    return place.problem(what);
  }

  /// Fails unless the setting is there.
  public Setting required() {
    if (value == null) {
      throw problem("this is missing.");
    }
    return this;
  }

  public String text() {
    if (required().value instanceof Text(String text)) {
      return text;
    }
    throw problem("a single value belongs here. Put it in quotes if it holds brackets or a colon.");
  }

  public String text(String otherwise) {
    return isPresent() ? text() : otherwise;
  }

  /// A file that exists. A relative one lies beside the file that names it.
  public Path file() {
    String name =
        text().replaceFirst("^~(?=/)", Matcher.quoteReplacement(System.getProperty("user.home")));
    Path file = Path.of(place.file()).resolveSibling(name);
    if (!Files.isRegularFile(file)) {
      throw problem("there is no file " + file + ".");
    }
    return file;
  }

  public boolean flag() {
    return switch (text("false").toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw problem("write true or false.");
    };
  }

  /// A whole number from 1 on.
  public int count(int otherwise) {
    String digits = text(Integer.toString(otherwise)).strip();
    if (!digits.matches("[1-9]\\d{0,8}")) {
      throw problem("write a whole number above zero, in digits alone.");
    }
    return Integer.parseInt(digits);
  }

  public Optional<Duration> span() {
    Optional<String> typed = isPresent() ? Optional.of(text()) : Optional.empty();
    try {
      return typed.map(Times::parseSpan);
    } catch (Problem e) {
      throw problem(Problem.describe(e));
    }
  }

  public <E extends Enum<E>> E oneOf(Collection<E> choices) {
    return choices.stream()
        .filter(choice -> Words.name(choice).equalsIgnoreCase(text()))
        .findFirst()
        .orElseThrow(() ->
            problem(
                "write one of " + choices.stream().map(Words::name).collect(joining(", ")) + "."));
  }

  /// The items of a list. A single value counts as a list of one.
  public List<Setting> list() {
    return switch (value) {
      case null -> List.of();
      case Items(List<Setting> items) -> items;
      case Text _, Keys _ -> List.of(this);
    };
  }

  public Map<String, Setting> entries() {
    return switch (value) {
      case null -> Map.of();
      case Keys(Map<String, Setting> keys) -> keys;
      case Text _, Items _ -> throw problem("keys belong here, as in { key: value }.");
    };
  }

  public Setting get(String key) {
    Setting found = entries().get(key);
    return found != null ? found : new Setting(place.child(key, place.line()), null);
  }

  /// Fails on any other key: a misspelt safeguard must not be silently ignored.
  public Setting only(String... known) {
    entries()
        .forEach((key, setting) -> {
          if (!List.of(known).contains(key)) {
            throw setting.problem(
                "Nixie does not know this key. Use one of " + String.join(", ", known) + ".");
          }
        });
    return this;
  }

  public Setting without(String... keys) {
    var rest = new LinkedHashMap<>(entries());
    Stream.of(keys).forEach(rest::remove);
    return new Setting(place, new Keys(rest));
  }

  /// As maps, lists and text, to be written again.
  public @Nullable Object plain() {
    return switch (value) {
      case null -> null;
      case Text(String text) -> text;
      case Items(List<Setting> items) -> items.stream().map(Setting::plain).toList();
      case Keys _ -> plainKeys();
    };
  }

  public Map<String, @Nullable Object> plainKeys() {
    var plain = new LinkedHashMap<String, @Nullable Object>();
    entries().forEach((key, setting) -> plain.put(key, setting.plain()));
    return plain;
  }

  /// Keys merge at every depth; a list or value replaces; `null` removes.
  public Setting overriddenBy(Setting other) {
    if (!(value instanceof Keys && other.value instanceof Keys)) {
      return other;
    }
    var merged = new LinkedHashMap<>(entries());
    other.entries().forEach((key, setting) -> merged.merge(key, setting, Setting::overriddenBy));
    return new Setting(other.place, new Keys(merged));
  }
}
