package dev.nixie.bench;

import dev.nixie.demo.LocalPostgres;
import dev.nixie.demo.LocalRedis;
import dev.nixie.fixture.Agents;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.StreamEntryID;

/// Times Nixie beside redis-cli on one server, in one run.
record StreamBenchmark(LocalPostgres postgres, int entries) {
  private static final List<String> REASONS =
      List.of(
          "TimeoutException: no reply to %d",
          "IllegalArgumentException: bad order %d", "delivery failed %d time(s)");

  void run() throws IOException {
    try (var server = new LocalRedis("redis-server");
        Jedis redis = server.connect()) {
      var random = new Random(entries);
      try (Pipeline pipeline = redis.pipelined()) {
        for (int i = 0; i < entries; i++) {
          String id = new UUID(random.nextLong(), random.nextLong()).toString();
          String payload =
              "{\"id\":\"%s\",\"topic\":\"orders\",\"senderId\":\"shop\",\"receiverId\":\"billing\",\"content\":\"%s\",\"headers\":{}}"
                  .formatted(id, "x".repeat(random.nextInt(400)));
          String reason = REASONS.get(random.nextInt(20) / 9).formatted(random.nextInt(1_000));
          pipeline.xadd(
              Agents.NODE + ":dlq",
              StreamEntryID.NEW_ENTRY,
              Agents.parked(
                  Agents.NODE, Agents.message(id, payload, "billing"), "7-" + i, reason, 3));
        }
      }
      var desk =
          new Workstation(
              postgres,
              Files.createTempDirectory(postgres.folder(), "stream"),
              "redis: \"redis://127.0.0.1:" + server.port + "\"",
              "preset: agenor",
              Map.of());
      String range =
          "redis-cli -p %d %%s XRANGE %s:dlq - + | wc -c".formatted(server.port, Agents.NODE);
      Figures.heading("%,d stream entries".formatted(entries), "redis-cli");
      Figures.compare(
          "`nixie groups` (`XRANGE`, printed as for a terminal)",
          5,
          () -> desk.nixie("groups"),
          () -> desk.shell(range.formatted("--no-raw")));
      Figures.compare(
          "The same (`XRANGE`, printed raw into a pipe)",
          5,
          () -> desk.nixie("groups"),
          () -> desk.shell(range.formatted("")));
    }
  }
}
