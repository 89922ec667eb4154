package dev.nixie.source.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.demo.LocalKafka;
import dev.nixie.demo.LocalRedis;
import dev.nixie.fixture.Agents;
import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.StreamEntryID;

class RedisConnectionsTest {
  @RegisterExtension final Agents agents = new Agents();
  final Store store = agents.store;

  @Test
  void pastedPasswordWorksAndIsNotSaved() throws IOException {
    try (var server = new LocalRedis(Programs.find("redis-server"), "--requirepass", "p@ss:1");
        Jedis redis = server.connect()) {
      redis.auth("p@ss:1");
      redis.xadd("shop:node:n1:dlq", StreamEntryID.NEW_ENTRY, Map.of("payload", "{}"));
      redis.xadd("mail-dlq", StreamEntryID.NEW_ENTRY, Map.of("payload", "{}"));
      String url = "redis://:p%40ss:1@127.0.0.1:" + server.port;

      Ran connected =
          Ran.run(store.environment, null, List.of("connect", url, "--name", "cache")).succeeded();

      assertThat(connected.out()).contains("1 stream of shop", "agenor", "mail-dlq");
      assertThat(Files.readString(store.home.resolve("profiles/cache.yaml")) + connected.err())
          .doesNotContain("ss:1");
      assertThat(Ran.run(store.environment, null, List.of("groups", "-p", "cache")).exited(1).err())
          .contains("is wrong or missing");
      store.environment.put("REDISCLI_AUTH", "p@ss:1");
      assertThat(
              Ran.run(store.environment, null, List.of("groups", "-p", "cache", "--json"))
                  .succeeded()
                  .fields("source"))
          .containsExactly("mail-dlq", "shop/node:n1");
    }
  }

  @Test
  void tlsChecksTheCertificateAndItsHost() throws Exception {
    Programs.certificate(store.home, "r");
    try (var server =
        new LocalRedis(
            Programs.find("redis-server"),
            "--port",
            "0",
            "--tls-port",
            "PORT",
            "--tls-auth-clients",
            "no",
            "--tls-cert-file",
            store.home.resolve("r.crt").toString(),
            "--tls-key-file",
            store.home.resolve("r.key").toString())) {
      store.connectionAlso(
          "cache: { redis: \"rediss://localhost:" + server.port + "\", ca: r.crt }");
      assertThat(agents.cli("doctor").succeeded().out()).contains("answers");
      store.connectionAlso(
          "cache: { redis: \"rediss://127.0.0.1:" + server.port + "\", ca: r.crt }");
      assertThat(agents.cli("groups").exited(1).err()).contains("Cannot reach", "127.0.0.1");
      store.connectionAlso("cache: { redis: \"rediss://localhost:" + server.port + "\" }");
      assertThat(agents.cli("groups").exited(1).err()).contains("certification path");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "redis://u:secret@127.0.0.1:PORT | a profile holds no password",
        "127.0.0.1:PORT | write it as redis://",
        "redis://127.0.0.1:PORT | Connection refused"
      })
  void badAddressIsNamed(String address, String said) {
    store.connectionAlso(
        "cache: { redis: \""
            + address.replace("PORT", Integer.toString(LocalKafka.freePort()))
            + "\" }");

    assertThat(agents.cli("groups").exited(1).err()).contains(said).doesNotContain("secret");
  }
}
