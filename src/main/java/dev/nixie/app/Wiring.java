package dev.nixie.app;

import dev.nixie.audit.AuditLog;
import dev.nixie.cli.Host;
import dev.nixie.console.Console;
import dev.nixie.demo.Demo;
import dev.nixie.profile.Home;
import dev.nixie.profile.Profile;
import dev.nixie.ui.Desktop;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/// Turns a profile into a console.
public final class Wiring implements Host {
  private final Map<String, String> environment;

  public Wiring(Map<String, String> environment) {
    this.environment = environment;
  }

  @Override
  public Console open(String nameOrFile) {
    Home home = Home.of(environment);
    String chosen =
        nameOrFile.isEmpty() ? environment.getOrDefault("NIXIE_PROFILE", "") : nameOrFile;
    Profile profile = Profile.read(home.find(chosen));
    var sources = new Sources(profile, environment);
    return new Console(
        profile.name(),
        profile.production(),
        sources.families(),
        new AuditLog(sources.auditDatabase(), home.state()),
        sources::close);
  }

  @Override
  public boolean hasDisplay() {
    return !System.getProperty("os.name", "").startsWith("Linux")
        || !environment.getOrDefault("DISPLAY", "").isEmpty();
  }

  @Override
  public void showWindow(Console console) {

    Desktop.show(console);
  }

  @Override
  public void demo(int rows, boolean arrivals, Consumer<Path> use) {
    try (var demo = new Demo()) {
      use.accept(demo.begin(rows, arrivals, this::setUpSql));
    }
  }

  String setUpSql(Path profile) {
    try (Console console = open(profile.toString())) {
      return console.audit().setUpSql();
    }
  }
}
