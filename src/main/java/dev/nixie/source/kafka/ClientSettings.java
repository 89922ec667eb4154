package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nixie.letter.Letter;
import dev.nixie.settings.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;

/// A connection's brokers and its `client.properties`. Only the keys for security are taken from
/// that: a group, a transaction or an interceptor must not come in with a service's file.
final class ClientSettings {

  private static final Pattern TAKEN =
      Pattern.compile(
          "security\\..*|ssl\\..*|sasl\\..*|config\\.providers.*|client\\.dns\\.lookup|client\\.rack");
  private static final Pattern BROKER =
      Pattern.compile("(?:\\w+://)?(?<host>[\\w.-]+|\\[[\\p{XDigit}:]+])(?::(?<port>\\d{1,5}))?");

  private final List<InetSocketAddress> brokers = new ArrayList<>();
  private final Map<String, String> file = new HashMap<>();

  ClientSettings(Setting connection) {
    connection.only("kafka", "properties");
    for (Setting entry : connection.get("kafka").list()) {
      for (String broker : entry.text().strip().split("[,;\\s]+", -1)) {
        Matcher parts = BROKER.matcher(broker);
        int port =
            parts.matches() ? Integer.parseInt(requireNonNullElse(parts.group("port"), "9092")) : 0;
        if (port < 1 || port > 0xffff) {
          throw entry.problem(
              "write the brokers as HOST:PORT,HOST:PORT. A login belongs in the `properties` file.");
        }
        brokers.add(InetSocketAddress.createUnresolved(parts.group("host"), port));
      }
    }
    if (connection.get("properties").isPresent()) {
      load(connection.get("properties"));
    }
  }

  List<InetSocketAddress> brokers() {
    return brokers;
  }

  String address() {
    return brokers.stream()
        .map(one -> one.getHostString() + ":" + one.getPort())
        .collect(joining(","));
  }

  /// The whole file.
  Map<String, String> properties() {
    return file;
  }

  Map<String, Object> admin() {
    return with(Map.of("request.timeout.ms", 5_000, "default.api.timeout.ms", 8_000));
  }

  /// With no group, a consumer cannot join one or commit. Fetches are small enough to die young.
  Map<String, Object> consumer(int partitionBytes) {
    return with(
        Map.of(
            "allow.auto.create.topics",
            false,
            "isolation.level",
            "read_committed",
            "auto.offset.reset",
            "earliest",
            "default.api.timeout.ms",
            8_000,
            "request.timeout.ms",
            8_000,
            "max.poll.records",
            500,
            "fetch.max.bytes",
            2_000_000,
            "max.partition.fetch.bytes",
            partitionBytes,
            "receive.buffer.bytes",
            -1,
            "fetch.max.wait.ms",
            10));
  }

  /// Idempotent, but with no transaction: an abandoned one would block the service's consumers. The
  /// size limit that counts is the destination's.
  Map<String, Object> producer() {
    return with(
        Map.of(
            "enable.idempotence",
            true,
            "acks",
            "all",
            "compression.type",
            file.getOrDefault("compression.type", "none"),
            "max.request.size",
            Letter.MAX_PAYLOAD,
            "buffer.memory",
            2L * Letter.MAX_PAYLOAD,
            "batch.size",
            64 << 10,
            "max.block.ms",
            8_000,
            "request.timeout.ms",
            8_000,
            "delivery.timeout.ms",
            15_000));
  }

  private Map<String, Object> with(Map<String, Object> own) {
    var all = new HashMap<String, Object>(own);
    file.keySet().stream()
        .filter(TAKEN.asMatchPredicate())
        .forEach(key -> all.put(key, file.get(key)));
    all.putAll(
        Map.of(
            "bootstrap.servers",
            address(),
            "enable.metrics.push",
            false,
            "metric.reporters",
            "",
            "client.id",
            "nixie"));
    return all;
  }

  private void load(Setting name) {
    var properties = new Properties();
    try (InputStream in = BOMInputStream.builder().setPath(name.file()).get()) {
      properties.load(in);
    } catch (IOException | IllegalArgumentException e) {
      throw name.problem("this is not a readable properties file.");
    }
    properties
        .stringPropertyNames()
        .forEach(key -> file.put(key, properties.getProperty(key).strip()));
  }
}
