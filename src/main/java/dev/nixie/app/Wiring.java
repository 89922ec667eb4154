package dev.nixie.app;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.cli.Host;
import dev.nixie.console.Console;
import dev.nixie.db.Address;
import dev.nixie.db.Database;
import dev.nixie.demo.Demo;
import dev.nixie.payload.PayloadRules;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Home;
import dev.nixie.profile.Profile;
import dev.nixie.settings.Setting;
import dev.nixie.source.postgres.TableSource;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Reasons;
import dev.nixie.ui.Desktop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/// Turns a profile into a console. This is the list of adapters.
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
    var databases = new HashMap<String, Database>();
    profile.connections().forEach((name, setting) -> databases.put(name, database(name, setting)));
    var origins = new ArrayList<Origin>();
    for (Profile.SourceSpec spec : profile.sources()) {
      var rules = new PayloadRules(spec.mapping().get("payload"));
      var source =
          new TableSource(
              requireNonNull(databases.get(spec.connection())),
              spec.mapping(),
              rules.amountPath(),
              spec.connection().equals(profile.audit()));
      origins.add(
          new Origin(spec.name(), source, rules, new Reasons(profile.classes(), spec.mapping())));
    }
    return new Console(
        profile.name(),
        profile.production(),
        origins,
        new AuditLog(requireNonNull(databases.get(profile.audit())), home.state()),
        () -> databases.values().forEach(Database::close));
  }

  @Override
  public boolean hasDisplay() {
    return !System.getProperty("os.name", "").startsWith("Linux")
        || !environment.getOrDefault("DISPLAY", "").isEmpty();
  }

  @Override
  public void showWindow(Console console) {
    HeapKeeper.start();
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

  private Database database(String name, Setting connection) {
    Setting url = connection.only("postgres").get("postgres");
    String text = url.text();
    try {
      return new Database(name, Address.parse(text, environment));
    } catch (Problem e) {
      throw url.problem(Problem.describe(e));
    }
  }
}
