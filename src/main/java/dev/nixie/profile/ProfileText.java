package dev.nixie.profile;

import dev.nixie.discovery.Survey;
import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Makes the text of profiles.
public final class ProfileText {
  private ProfileText() {}

  /// Names the connections and sources by what they are.
  public static String of(boolean production, Map<Survey, List<Map<String, Object>>> chosen) {
    var connections = new LinkedHashMap<String, Object>();
    var sources = new LinkedHashMap<String, Object>();
    chosen.forEach((server, found) -> {
      String connection = free(server.kind().usualName(), connections);
      connections.put(connection, new TreeMap<>(server.connection()));
      for (Map<String, Object> keys : found) {
        var source = new LinkedHashMap<String, Object>(Map.of("connection", connection));
        source.putAll(keys);
        String name =
            Stream.of("table", "topic", "queue", "stream", "prefix", "preset")
                .map(keys::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("letters")
                .toString();
        sources.put(
            free(
                name.replaceFirst("^public\\.", "")
                    .replace("\"", "")
                    .replaceAll("[^\\p{L}\\d._-]+", "-"),
                sources),
            source);
      }
    });
    var profile = new LinkedHashMap<String, Object>();
    profile.put("production", production);
    profile.put("connections", connections);
    profile.put("sources", sources);
    return Yaml.write(profile);
  }

  /// The profile with its mapping files inside it, so that what was approved is what runs, and with
  /// its other files named in full.
  public static String selfContained(Path file) {
    Setting yaml = Yaml.read(file);
    var connections = new LinkedHashMap<String, Object>();
    var sources = new LinkedHashMap<String, Object>();
    Profile profile = Profile.of(yaml, "");
    profile
        .connections()
        .forEach(
            (name, connection) -> connections.put(name, withFiles(connection, "properties", "ca")));
    for (Profile.SourceSpec spec : profile.sources()) {
      Setting given = yaml.get("sources").get(spec.name());
      Setting keys = given.get("mapping").isPresent() ? spec.mapping() : given;
      var source =
          new LinkedHashMap<String, @Nullable Object>(Map.of("connection", spec.connection()));
      source.putAll(keys.plainKeys());
      source.computeIfPresent(
          "payload", (_, _) -> withFiles(keys.get("payload"), "schema", "descriptor"));
      sources.put(spec.name(), source);
    }
    Map<String, @Nullable Object> whole = yaml.plainKeys();
    whole.put("connections", connections);
    whole.put("sources", sources);
    return Yaml.write(whole);
  }

  private static Map<String, @Nullable Object> withFiles(Setting keys, String... files) {
    Map<String, @Nullable Object> plain = keys.plainKeys();
    Stream.of(files)
        .forEach(key ->
            plain.computeIfPresent(
                key, (_, _) -> keys.get(key).file().toAbsolutePath().normalize().toString()));
    return plain;
  }

  private static String free(String wanted, Map<String, Object> taken) {
    return IntStream.iterate(1, n -> n + 1)
        .mapToObj(n -> n == 1 ? wanted : wanted + "-" + n)
        .filter(name -> !taken.containsKey(name))
        .findFirst()
        .orElseThrow();
  }
}
