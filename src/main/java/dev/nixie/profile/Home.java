package dev.nixie.profile;

import dev.dirs.ProjectDirectories;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;

/// Where this user's profiles are, where the workstation keeps what it remembers, and its log
/// files.
public record Home(Path profiles, Path state, Path logs) {

  /// The platform's usual folders, or those under `NIXIE_HOME`.
  public static Home of(Map<String, String> environment) {
    String own = environment.getOrDefault("NIXIE_HOME", "");
    if (!own.isEmpty()) {
      return under(Path.of(own));
    }
    ProjectDirectories usual = ProjectDirectories.from("", "", "nixie");
    return new Home(
        Path.of(usual.configDir, "profiles"),
        Path.of(usual.dataLocalDir, "state"),
        logs(usual, environment));
  }

  private static Path logs(ProjectDirectories usual, Map<String, String> environment) {
    String system = System.getProperty("os.name", "");
    String home = System.getProperty("user.home");
    if (system.startsWith("Mac")) {
      return Path.of(home, "Library", "Logs", "Nixie");
    } else if (system.startsWith("Windows")) {
      return Path.of(usual.dataLocalDir, "logs");
    }
    String state = environment.getOrDefault("XDG_STATE_HOME", "");
    return state.isEmpty() ? Path.of(home, ".local", "state", "nixie") : Path.of(state, "nixie");
  }

  public static Home under(Path folder) {
    return new Home(folder.resolve("profiles"), folder.resolve("state"), folder.resolve("logs"));
  }

  /// The file for `-p NAME` or `-p FILE`. With neither, the only saved profile.
  public Path find(String nameOrFile) {
    SortedMap<String, Path> saved = saved();
    String choices =
        saved.isEmpty()
            ? "Make one with `nixie connect URL`, give a file with -p FILE, or try `nixie demo`."
            : "Choose one with -p: " + String.join(", ", saved.keySet()) + ".";
    if (nameOrFile.isEmpty()) {
      if (saved.size() != 1) {
        throw new Problem(
            (saved.isEmpty() ? "There is no profile yet. " : "There are several profiles. ")
                + choices);
      }
      return saved.firstEntry().getValue();
    }
    Path file = saved.getOrDefault(nameOrFile, Path.of(nameOrFile));
    if (!Files.exists(file)) {
      throw new Problem("There is no profile or file named " + nameOrFile + ". " + choices);
    }
    return file;
  }

  /// Writes a new file whole, or replaces one.
  public static Path save(Path file, String text) {
    try {
      Path draft =
          Files.createDirectories(file.toAbsolutePath().resolveSibling(""))
              .resolve(file.getFileName() + ".new");
      return Files.move(Files.writeString(draft, text), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }

  /// The file for a profile of this name, which must not exist yet.
  public Path fileFor(String name) {
    if (!name.matches("[\\p{L}\\d][\\p{L}\\d ._-]{0,60}")) {
      throw new Problem("Name the profile with letters, digits, spaces, dots and dashes.");
    } else if (saved().keySet().stream().anyMatch(name::equalsIgnoreCase)) {
      throw new Problem("There is a profile named " + name + " already. Choose another name.");
    }
    return profiles.resolve(name + ".yaml");
  }

  /// By name.
  public SortedMap<String, Path> saved() {
    var saved = new TreeMap<String, Path>();
    if (Files.isDirectory(profiles)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(profiles, "*.{yaml,yml}")) {
        files.forEach(file -> saved.put(FilenameUtils.getBaseName(file.toString()), file));
      } catch (IOException e) {
        throw Problem.with(profiles, e);
      }
    }
    return saved;
  }
}
