package dev.nixie.packaging;

import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Ran;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/// A package unpacked outside the checkout, and run by an ordinary user with no JDK on the PATH.
final class Installed implements AutoCloseable {
  private static final List<String> TOOLS =
      List.of("sh", "readlink", "rm", "sleep", "id", "uname", "locale");

  final Path folder = Files.createTempDirectory("nixie-package");
  final Path home = Files.createDirectory(folder.resolve("home"));
  final Map<String, String> environment = new HashMap<>();
  private final Path program;
  private final List<Process> started = new ArrayList<>();

  /// @param ending of its file in `target/dist`
  Installed(String ending) throws Exception {
    String file = find(ending).toAbsolutePath().toString();
    Path root = Files.createDirectory(folder.resolve("root"));
    if (ending.equals(".deb")) {
      Programs.run(folder, "dpkg-deb", "--extract", file, root.toString());
      root = root.resolve("opt");
      Programs.run(folder, "sh", root.resolve("nixie/lib/app/integrate").toString(), "stamp");
    } else {
      Programs.run(folder, "tar", "-xf", file, "-C", root.toString());
    }
    Path bin = Files.createDirectory(folder.resolve("bin"));
    program = Files.createSymbolicLink(bin.resolve("nixie"), root.resolve("nixie/bin/nixie"));
    for (String tool : TOOLS) {
      Files.createSymbolicLink(bin.resolve(tool), Path.of(Programs.find(tool)));
    }
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
    environment.putAll(Map.of("PATH", bin.toString(), "HOME", home.toString(), "LANG", "C.UTF-8"));
    Stream.of("CONFIG", "DATA", "STATE", "CACHE")
        .forEach(kind -> environment.put("XDG_" + kind + "_HOME", home.resolve(kind).toString()));
  }

  static Path find(String ending) throws IOException {
    try (Stream<Path> files = Files.list(Path.of("target", "dist"))) {
      return files.filter(file -> file.toString().endsWith(ending)).findFirst().orElseThrow();
    }
  }

  /// Its output goes to files of this name.
  Process start(String name, String... arguments) throws IOException {
    var command = new ArrayList<String>();
    if (System.getProperty("user.name").equals("root")) {
      command.addAll(
          List.of(Programs.find("setpriv"), "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    command.add(program.toString());
    command.addAll(List.of(arguments));
    var builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectOutput(folder.resolve(name + ".out").toFile())
            .redirectError(folder.resolve(name + ".err").toFile());
    builder.environment().clear();
    builder.environment().putAll(environment);
    started.add(builder.start());
    return started.getLast();
  }

  Ran run(String... arguments) throws Exception {
    return new Ran(start("command", arguments).waitFor(), read("command.out"), read("command.err"));
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  /// Of every process so far.
  String log() throws IOException {
    var all = new StringBuilder();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(home.resolve("STATE/nixie"))) {
      for (Path file : files) {
        all.append(Files.readString(file));
      }
    }
    return all.toString();
  }

  @Override
  public void close() throws IOException {
    started.forEach(Process::destroy);
    started.forEach(process -> process.onExit().join());
    FileUtils.deleteDirectory(folder.toFile());
  }
}
