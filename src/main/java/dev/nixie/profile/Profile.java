package dev.nixie.profile;

import static java.util.Objects.requireNonNull;

import dev.nixie.discovery.ServerKind;
import dev.nixie.letter.Mask;
import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/// A profile file, as `docs/profiles.md` describes it.
///
/// @param connections by name; each says what kind it is by its keys
/// @param audit the connection that holds the log; empty where there is none
public record Profile(
    String name,
    boolean production,
    Map<String, Setting> connections,
    String audit,
    List<SourceSpec> sources,
    Setting classes,
    Mask mask) {

  /// One source of a profile.
  ///
  /// @param preset its name, or nothing
  /// @param mapping the preset or mapping file, with the profile's own keys laid over it
  public record SourceSpec(String name, String connection, String preset, Setting mapping) {}

  /// For a server that has no tables, the first is the usual one.
  private static final Map<ServerKind, List<String>> PRESETS =
      Map.of(
          ServerKind.POSTGRES,
          List.of("inbox", "outbox", "undolog", "oban", "river", "pg-boss"),
          ServerKind.KAFKA,
          List.of("kafka", "probectl"),
          ServerKind.SQS,
          List.of("queue"),
          ServerKind.REDIS,
          List.of("stream", "agenor"));

  public static Profile read(Path file) {
    return of(Yaml.read(file), FilenameUtils.getBaseName(file.toString()));
  }

  /// Checks its form. The name is for one that gives none.
  public static Profile of(Setting yaml, String usualName) {
    yaml.only("name", "production", "connections", "audit", "sources", "classes", "mask");
    Map<String, Setting> connections = yaml.get("connections").required().entries();
    var sources = new ArrayList<SourceSpec>();
    yaml.get("sources")
        .required()
        .entries()
        .forEach((name, source) -> sources.add(source(name, source, connections)));
    if (sources.isEmpty()) {
      throw yaml.get("sources").problem("name at least one source.");
    }
    return new Profile(
        yaml.get("name").text(usualName),
        yaml.get("production").flag(),
        connections,
        audit(yaml.get("audit"), sources, connections),
        List.copyOf(sources),
        yaml.get("classes"),
        new Mask(yaml.get("mask").list().stream().map(Setting::text).toList()));
  }

  public static ServerKind kindOf(Setting connection) {
    return ServerKind.of(connection.entries().keySet());
  }

  /// By default the log lives with the first table, or else in the first database.
  private static String audit(
      Setting audit, List<SourceSpec> sources, Map<String, Setting> connections) {
    Predicate<String> isDatabase =
        name -> kindOf(requireNonNull(connections.get(name))) == ServerKind.POSTGRES;
    if (audit.isPresent() && !isDatabase.test(connection(audit, connections))) {
      throw audit.problem("the log needs a PostgreSQL connection.");
    }
    return audit.text(
        Stream.concat(sources.stream().map(SourceSpec::connection), connections.keySet().stream())
            .filter(isDatabase)
            .findFirst()
            .orElse(""));
  }

  private static SourceSpec source(String name, Setting source, Map<String, Setting> connections) {
    if (name.contains("/")) {
      throw source.problem("a source's name cannot hold a slash.");
    }
    String connection = connection(source.get("connection"), connections);
    ServerKind kind = kindOf(requireNonNull(connections.get(connection)));
    List<String> presets = requireNonNull(PRESETS.get(kind));
    Setting file = source.get("mapping");
    String preset =
        source
            .get("preset")
            .text(kind != ServerKind.POSTGRES && !file.isPresent() ? presets.getFirst() : "");
    Setting own = source.without("connection", "preset", "mapping");
    if (preset.isEmpty() && !file.isPresent() && source.get("dead").isPresent()) {
      return new SourceSpec(name, connection, "", own);
    } else if (preset.isEmpty() != file.isPresent()) {
      throw source.problem(
          "give either a preset ("
              + String.join(", ", presets)
              + "), a mapping file, or a mapping's own keys.");
    } else if (!preset.isEmpty() && !presets.contains(preset)) {
      throw source
          .get("preset")
          .problem(
              "there is no such preset for this connection. Use one of "
                  + String.join(", ", presets)
                  + ".");
    }
    Setting base = file.isPresent() ? Yaml.read(file.file()) : preset(preset);
    return new SourceSpec(name, connection, preset, base.overriddenBy(own));
  }

  private static String connection(Setting name, Map<String, Setting> connections) {
    if (!connections.containsKey(name.text())) {
      throw name.problem(
          "there is no connection named %s, only %s."
              .formatted(name.text(), String.join(", ", connections.keySet())));
    }
    return name.text();
  }

  private static Setting preset(String name) {
    return switch (name) {
      case "kafka" -> resource("exceptions");
      case "queue", "stream" -> resource("exceptions").overriddenBy(resource(name));
      default -> resource(name);
    };
  }

  private static Setting resource(String name) {
    try (InputStream in = Profile.class.getResourceAsStream(name + ".yaml")) {
      return Yaml.read("preset " + name, requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
