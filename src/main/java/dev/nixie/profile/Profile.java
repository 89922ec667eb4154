package dev.nixie.profile;

import static java.util.Objects.requireNonNull;

import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
    Setting classes) {

  /// One source of a profile.
  ///
  /// @param mapping the preset or mapping file, with the profile's own keys laid over it
  public record SourceSpec(String name, String connection, Setting mapping) {}

  private static final List<String> PRESETS = List.of("inbox");

  public static Profile read(Path file) {
    Setting yaml =
        Yaml.read(file).only("name", "production", "connections", "audit", "sources", "classes");
    Map<String, Setting> connections = yaml.get("connections").required().entries();
    var sources = new ArrayList<SourceSpec>();
    yaml.get("sources")
        .required()
        .entries()
        .forEach(
            (name, source) ->
                sources.add(
                    new SourceSpec(
                        name,
                        connection(source.get("connection"), connections),
                        mapping(source, file))));
    if (sources.isEmpty()) {
      throw yaml.get("sources").problem("name at least one source.");
    }
    // By default the log lives with the first source.
    String audit =
        yaml.get("audit").isPresent()
            ? connection(yaml.get("audit"), connections)
            : sources.getFirst().connection();
    return new Profile(
        yaml.get("name").text(FilenameUtils.getBaseName(file.toString())),
        yaml.get("production").flag(),
        connections,
        audit,
        List.copyOf(sources),
        yaml.get("classes"));
  }

  private static String connection(Setting name, Map<String, Setting> connections) {
    if (!connections.containsKey(name.text())) {
      throw name.problem(
          "there is no connection named %s, only %s."
              .formatted(name.text(), String.join(", ", connections.keySet())));
    }
    return name.text();
  }

  private static Setting mapping(Setting source, Path profile) {
    Setting preset = source.get("preset");
    Setting file = source.get("mapping");
    if (preset.isPresent() == file.isPresent()) {
      throw source.problem(
          "give either a preset (" + String.join(", ", PRESETS) + ") or a mapping.");
    }
    Setting base = file.isPresent() ? mappingFile(file, profile) : preset(preset);
    return base.overriddenBy(source.without("connection", "preset", "mapping"));
  }

  private static Setting mappingFile(Setting name, Path profile) {
    Path file = profile.resolveSibling(name.text());
    if (!Files.exists(file)) {
      throw name.problem("there is no file " + file + ".");
    }
    return Yaml.read(file);
  }

  private static Setting preset(Setting name) {
    if (!PRESETS.contains(name.text())) {
      throw name.problem("there is no such preset. Use one of " + String.join(", ", PRESETS) + ".");
    }
    try (InputStream in = Profile.class.getResourceAsStream(name.text() + ".yaml")) {
      return Yaml.read("preset " + name.text(), requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
