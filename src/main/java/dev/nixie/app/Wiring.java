package dev.nixie.app;

import dev.nixie.audit.AuditLog;
import dev.nixie.cli.Host;
import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.demo.Demo;
import dev.nixie.discovery.Sketch;
import dev.nixie.discovery.Survey;
import dev.nixie.problem.Problem;
import dev.nixie.profile.Home;
import dev.nixie.profile.Profile;
import dev.nixie.profile.ProfileText;
import dev.nixie.settings.Yaml;
import dev.nixie.ui.Desktop;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;

/// Turns a profile into a console.
public final class Wiring implements Host, Setup {
  private static final int DEMO_ROWS = 4_200;

  private final Map<String, String> environment;
  private final Secrets secrets;
  private final Surveyor surveyor;

  public Wiring(Map<String, String> environment) {
    this.environment = environment;
    this.secrets = new Secrets(environment);
    this.surveyor = new Surveyor(environment, secrets);
  }

  @Override
  public Console open(String nameOrFile) {
    return open(home().find(chosen(nameOrFile)));
  }

  @Override
  public Console open(Path profile) {
    return open(Profile.read(profile), () -> {});
  }

  @Override
  public boolean hasDisplay() {
    return !System.getProperty("os.name", "").startsWith("Linux")
        || !environment.getOrDefault("DISPLAY", "").isEmpty();
  }

  /// A broken profile that was asked for by name is reported on the terminal.
  @Override
  public void showWindow(String nameOrFile) {
    boolean named = !chosen(nameOrFile).isEmpty();
    Path file = named || profiles().size() == 1 ? home().find(chosen(nameOrFile)) : null;
    secrets.askWith(_ -> Optional.empty());
    Console console = null;
    try {
      console = file == null ? null : open(file);
    } catch (Problem e) {
      if (named) {
        throw e;
      }
    }
    Desktop.show(this, file, console);
  }

  @Override
  public Setup setup() {
    return this;
  }

  @Override
  public void demo(int rows, boolean arrivals, Consumer<Path> use) {
    try (var demo = new Demo()) {
      use.accept(demo.begin(rows, arrivals, this::open));
    }
  }

  @Override
  public Console demo() {
    var demo = new Demo();
    try {
      return open(Profile.read(demo.begin(DEMO_ROWS, true, this::open)), demo::close);
    } catch (RuntimeException e) {
      demo.close();
      throw e;
    }
  }

  @Override
  public SortedMap<String, Path> profiles() {
    return home().saved();
  }

  @Override
  public Survey survey(String address, Map<String, String> options, String password) {
    return surveyor.survey(address, options, password);
  }

  @Override
  public Sketch sketch(Survey server, String table) {
    return surveyor.sketch(server, table);
  }

  @Override
  public Survey.Preview preview(Survey server, Map<String, Object> source) {
    return surveyor.preview(server, source);
  }

  @Override
  public Path create(
      String name, boolean production, Map<Survey, List<Map<String, Object>>> sources) {
    return adopt(name, ProfileText.of(production, sources));
  }

  @Override
  public String review(Path file) {
    open(file).close();
    return ProfileText.selfContained(file);
  }

  @Override
  public Path adopt(String name, String text) {
    Path file = home().fileFor(name.strip());
    rewrite(file, text);
    return file;
  }

  @Override
  public void rewrite(Path profile, String text) {
    open(Profile.of(Yaml.parse(profile.toString(), text), ""), () -> {}).close();
    Home.save(profile, text);
  }

  @Override
  public List<String> lockedAccounts() {
    return secrets.locked();
  }

  @Override
  public void unlock(String account, String password) {
    secrets.put(account, password);
  }

  @Override
  public void keepPasswords(boolean inKeychain) {
    secrets.keep(inKeychain);
  }

  @Override
  public String keychainTrouble() {
    return secrets.takeTrouble();
  }

  @Override
  public void askWith(Function<String, Optional<String>> prompt) {
    secrets.askWith(prompt);
  }

  @Override
  public Path logFolder() {
    return home().logs();
  }

  @Override
  public Path memoryFile() {
    return home().state().resolve("window.properties");
  }

  private Console open(Profile profile, Runnable afterwards) {
    var sources = new Sources(profile, environment, secrets);
    return new Console(
        profile.name(),
        profile.production(),
        sources.families(),
        new AuditLog(sources.auditDatabase(), home().state(), profile.mask()),
        sources.checks(),
        () -> {
          sources.close();
          afterwards.run();
        });
  }

  private String chosen(String nameOrFile) {
    return nameOrFile.isEmpty() ? environment.getOrDefault("NIXIE_PROFILE", "") : nameOrFile;
  }

  private Home home() {
    return Home.of(environment);
  }
}
