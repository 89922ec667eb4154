package dev.nixie.profile;

import dev.dirs.ProjectDirectories;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.io.FilenameUtils;

/// Where this user's profiles are, and where the workstation keeps what it remembers.
public record Home(Path profiles, Path state) {

  /// The platform's usual folders, or those under `NIXIE_HOME`.
  public static Home of(Map<String, String> environment) {
    String own = environment.getOrDefault("NIXIE_HOME", "");
    if (!own.isEmpty()) {
      return under(Path.of(own));
    }
    ProjectDirectories usual = ProjectDirectories.from("", "", "nixie");
    return new Home(Path.of(usual.configDir, "profiles"), Path.of(usual.dataLocalDir, "state"));
  }

  public static Home under(Path folder) {
    return new Home(folder.resolve("profiles"), folder.resolve("state"));
  }

  /// The file for `-p NAME` or `-p FILE`. With neither, the only saved profile.
  public Path find(String nameOrFile) {
    SortedMap<String, Path> saved = saved();
    String choices =
        saved.isEmpty()
            ? "Give a file with -p FILE, save one in " + profiles + ", or try `nixie demo`."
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

  private SortedMap<String, Path> saved() {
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
