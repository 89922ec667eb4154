package dev.nixie.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.app.Main;
import dev.nixie.fixture.Ran;
import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The real program, in a process of its own.
class DemoTest {
  @TempDir Path home;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void demoServesItsProfileAndLeavesNoProcessBehind(boolean killed) throws Exception {
    var builder =
        new ProcessBuilder(
                ProcessHandle.current().info().command().orElseThrow(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "demo",
                "--rows",
                "500",
                "--no-window")
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    Map<String, String> environment = Map.of("NIXIE_HOME", home.toString());
    builder.environment().putAll(environment);
    Process demo = builder.start();
    try {
      var printed = new ArrayList<String>();
      BufferedReader out = demo.inputReader(UTF_8);
      do {
        printed.add(requireNonNull(out.readLine(), "The demo ended early"));
      } while (!printed.getLast().startsWith("Profile: "));
      String profile = printed.getLast().substring("Profile: ".length());
      Function<String, Ran> nixie =
          command ->
              Ran.run(environment, null, List.of((command + " --json -p " + profile).split(" ")));

      assertThat(String.join("\n", printed))
          .contains("permanent", "OP.MALFORMED", "transient", "unknown");
      assertThat(nixie.apply("list --source inbox").json()).hasSize(500);
      nixie.apply("revive --reason STORE.FAILURE --max 2 --yes").succeeded();
      nixie.apply("revive --source orders --class transient --max 1 --yes").succeeded();
      nixie
          .apply("revive --reason OP.MALFORMED --cause-fixed OP.MALFORMED --max 1 --yes")
          .succeeded();
      await()
          .atMost(Duration.ofSeconds(30))
          .untilAsserted(() ->
              assertThat(
                      nixie.apply("list --since 12h --state confirmed,died-again").fields("state"))
                  .containsExactlyInAnyOrder("confirmed", "confirmed", "confirmed", "died-again"));

      Path folder = Path.of(profile).getParent();
      long server =
          Long.parseLong(Files.readAllLines(folder.resolve("data/postmaster.pid")).getFirst());
      (killed ? (Runnable) demo::destroyForcibly : (Runnable) demo::destroy).run();
      await().atMost(Duration.ofSeconds(30)).until(() -> !demo.isAlive() && !Files.exists(folder));
      // A process that has ended has no command, even while it waits to be reaped.
      await()
          .until(() ->
              ProcessHandle.of(server).flatMap(process -> process.info().command()).isEmpty());
    } finally {
      demo.destroyForcibly();
    }
  }
}
