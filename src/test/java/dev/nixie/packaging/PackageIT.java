package dev.nixie.packaging;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.demo.LocalKafka;
import dev.nixie.demo.LocalRedis;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.LocalSqs;
import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Screen;
import dev.nixie.fixture.Store;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

/// Tests what `packaging/build` has made. `./check package` runs both.
class PackageIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  @RegisterExtension final Store store = Store.withLog();

  @ParameterizedTest
  @ValueSource(strings = {".tar.gz", ".deb"})
  void namesItsCommitAndUsesItsStartUpCache(String ending) throws Exception {
    try (var nixie = new Installed(ending)) {
      // With this, the JVM fails where it would otherwise do without the cache.
      nixie.environment.put("JAVA_TOOL_OPTIONS", "-XX:AOTMode=on");

      assertThat(nixie.run("--version").succeeded().out())
          .matches("nixie \\d\\S+ \\((\\p{XDigit}{7,}(-dirty)?|no commit)\\)\\n");
    }
  }

  @Test
  void debIsSmallAndHoldsNoticesButNoOtherPlatformsFiles() throws Exception {
    assertThat(Files.size(Installed.find(".deb"))).isLessThan(130_000_000);
    try (var nixie = new Installed(".deb")) {
      Path app = nixie.folder.resolve("root/opt/nixie/lib/app");
      assertThat(Files.readString(app.resolve("THIRD-PARTY.txt"), ISO_8859_1))
          .contains("kafka-clients", "Apache License", "OpenJDK")
          .doesNotContain("Unknown license", "junit");
      assertThat(
              Programs.run(
                  nixie.folder,
                  "bash",
                  "-c",
                  ". "
                      + app.resolve("completion.bash")
                      + "; COMP_WORDS=(nixie revive --all-); COMP_CWORD=2; COMP_LINE='nixie revive --all-'; _complete_nixie; echo $COMPREPLY"))
          .contains("--all-at-once");
      for (File jar : app.resolve("lib").toFile().listFiles()) {
        try (var zip = new ZipFile(jar)) {
          assertThat(zip.stream().map(ZipEntry::getName))
              .noneMatch(
                  name -> name.matches(".*(\\.(dll|dylib|jnilib)|(osx|bsd|ppc|s390).*\\.so)"));
        }
      }
    }
  }

  @Test
  void demoOpensEveryTabAndARowIsSettledFromTheCommandLine() throws Exception {
    try (var screen = new Screen();
        var nixie = new Installed(".deb")) {
      nixie.environment.put("DISPLAY", screen.name);
      Process demo = nixie.start("demo", "demo", "--rows", "300");
      await()
          .atMost(PATIENCE)
          .ignoreExceptions()
          .untilAsserted(() ->
              assertThat(nixie.log() + nixie.read("demo.err")).contains("showed the Triage tab"));
      screen.awaitWindow("Nixie");
      for (String tab : List.of("2 Runs", "3 Audit", "4 Review")) {
        await()
            .atMost(PATIENCE)
            .pollInterval(Duration.ofMillis(500))
            .untilAsserted(() -> {
              screen.press("Nixie", "ctrl+" + tab.charAt(0));
              assertThat(nixie.log()).contains("showed the " + tab.substring(2) + " tab");
            });
      }

      String profile =
          nixie.read("demo.out").lines().findFirst().orElseThrow().replace("Profile: ", "");
      String id =
          nixie
              .run("-p", profile, "list", "--source", "inbox", "--reason", "OP.MALFORMED", "--json")
              .succeeded()
              .fields("id")
              .getFirst();
      assertThat(
              nixie
                  .run(
                      "-p",
                      profile,
                      "settle",
                      "--source",
                      "inbox",
                      "--id",
                      id,
                      "--note",
                      "paid by hand",
                      "--yes",
                      "--json")
                  .succeeded()
                  .fields("outcome"))
          .containsExactly("done");
      nixie.run("-p", profile, "review", "--since", "2d", "--out", "review.html").succeeded();
      nixie.run("-p", profile, "audit", "verify").succeeded();

      assertThat(demo.isAlive()).isTrue();
      assertThat(nixie.read("demo.err")).doesNotContain("Exception", "WARNING");
      assertThat(nixie.log()).contains("began settle").doesNotContain("SEVERE", "paid by hand", id);
    }
  }

  @Test
  void reachesPostgresAndKafkaOverTls() throws Exception {
    try (var nixie = new Installed(".tar.gz")) {
      store.dead("evt_1", "STORE.FAILURE");
      Path root = Files.copy(store.allowTls(), nixie.home.resolve("root.crt"));
      Path keys = Programs.keyStore(nixie.home);
      Files.setPosixFilePermissions(keys, PosixFilePermissions.fromString("rw-r--r--"));
      int outer = LocalKafka.freePort();
      String login = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
      var settings =
          Map.of(
              "ssl.keystore.location",
              keys.toString(),
              "ssl.keystore.password",
              "changeit",
              "sasl.enabled.mechanisms",
              "PLAIN",
              "listener.name.outer.plain.sasl.jaas.config",
              login + "user_ana=\"s3cret\";");
      Files.writeString(
          nixie.home.resolve("client.properties"),
          """
          security.protocol=SASL_SSL
          sasl.mechanism=PLAIN
          sasl.jaas.config=%s username="ana" password="s3cret";
          ssl.truststore.location=%s
          ssl.truststore.password=changeit
          """
              .formatted(login, keys));
      Files.writeString(
          nixie.home.resolve("p.yaml"),
          """
          connections:
            store: { postgres: "%s?sslmode=verify-full&sslrootcert=%s" }
            bus: { kafka: "127.0.0.1:%d", properties: client.properties }
          sources:
            inbox: { connection: store, preset: inbox }
            orders: { connection: bus, topic: orders-dlt }
          """
              .formatted(store.url("ana").replace("127.0.0.1", "localhost"), root, outer));
      try (var broker =
          new LocalKafka(nixie.folder.resolve("kafka"), outer, outer, "SASL_SSL", settings)) {
        for (String codec : List.of("gzip", "lz4", "snappy", "zstd")) {
          try (var producer =
              Bus.producer(
                  Map.of("bootstrap.servers", broker.address(), "compression.type", codec))) {
            Bus.get(
                producer.send(
                    new ProducerRecord<>(
                        "orders-dlt",
                        0,
                        (byte[]) null,
                        Bus.bytes(codec),
                        Bus.spring("orders", 0, Bus.TIMEOUT))));
          }
        }

        assertThat(nixie.run("-p", "p.yaml", "doctor").succeeded().out()).contains("over TLS");
        assertThat(
                nixie.run("-p", "p.yaml", "groups", "--json").succeeded().fields("source", "count"))
            .containsExactlyInAnyOrder("inbox 1", "orders 4");
        assertThat(nixie.log()).doesNotContain("s3cret");
      } finally {
        store.configure("ssl = off");
      }
    }
  }

  @Test
  void revivesFromAQueueAndAStream() throws Exception {
    try (var nixie = new Installed(".tar.gz");
        var sqs = new LocalSqs();
        var server = new LocalRedis(Programs.find("redis-server"));
        Jedis redis = server.connect()) {
      sqs.create("jobs", sqs.create("jobs-dlq", null));
      sqs.client.sendMessage(request -> request.queueUrl(sqs.url("jobs-dlq")).messageBody("v"));
      Stream.of("mail", "mail:dlq")
          .forEach(key -> redis.xadd(key, StreamEntryID.NEW_ENTRY, Map.of("payload", "v")));
      nixie.environment.putAll(LocalSqs.KEYS);
      Files.writeString(
          nixie.home.resolve("p.yaml"),
          """
          connections:
            store: { postgres: "%s" }
            aws: { sqs: eu-west-1, endpoint: "%s" }
            cache: { redis: "redis://127.0.0.1:%d" }
          sources:
            jobs: { connection: aws, queue: jobs-dlq, class: transient }
            mail: { connection: cache, stream: "mail:dlq", class: transient, reader-idle: null }
          """
              .formatted(store.url("ana"), LocalSqs.endpoint(sqs.port), server.port));

      assertThat(
              nixie
                  .run("-p", "p.yaml", "revive", "--all", "--yes", "--json")
                  .succeeded()
                  .fields("source", "outcome"))
          .containsExactlyInAnyOrder("jobs done", "mail done");
    }
  }
}
