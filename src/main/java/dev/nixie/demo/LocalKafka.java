package dev.nixie.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;

/// A throwaway one-node Kafka cluster on loopback, inside this JVM.
public final class LocalKafka implements AutoCloseable {
  private final int port = freePort();
  private final Properties settings = new Properties();
  private KafkaRaftServer server;

  /// @param folder for its data, which the caller removes
  public LocalKafka(Path folder) {
    this(folder, freePort(), 0, "PLAINTEXT", Map.of());
  }

  /// With a second listener, `OUTER`, that can be secured or sit behind a proxy.
  ///
  /// @param advertised the port that the second listener gives as its own; 0 for the true one
  public LocalKafka(
      Path folder, int outer, int advertised, String protocol, Map<String, String> overrides) {
    int controller = freePort();

    """
    process.roles=broker,controller
    node.id=1
    listeners=CLIENT://127.0.0.1:%1$s,CONTROLLER://127.0.0.1:%2$s,OUTER://127.0.0.1:%3$s
    advertised.listeners=CLIENT://127.0.0.1:%1$s,OUTER://127.0.0.1:%4$s
    listener.security.protocol.map=CLIENT:PLAINTEXT,CONTROLLER:PLAINTEXT,OUTER:%5$s
    inter.broker.listener.name=CLIENT
    controller.listener.names=CONTROLLER
    controller.quorum.voters=1@127.0.0.1:%2$s
    offsets.topic.replication.factor=1
    offsets.topic.num.partitions=1
    transaction.state.log.replication.factor=1
    transaction.state.log.min.isr=1
    transaction.state.log.num.partitions=1
    share.coordinator.state.topic.replication.factor=1
    share.coordinator.state.topic.min.isr=1
    group.share.min.heartbeat.interval.ms=200
    group.share.heartbeat.interval.ms=200
    share.coordinator.state.topic.num.partitions=1
    group.initial.rebalance.delay.ms=0
    controlled.shutdown.enable=false
    log.cleaner.dedupe.buffer.size=2097152
    log.index.size.max.bytes=1048576
    """
        .formatted(port, controller, outer, advertised == 0 ? outer : advertised, protocol)
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(pair -> settings.put(pair[0], pair[1]));
    settings.put("log.dirs", folder.toString());
    settings.putAll(overrides);
    try {
      new Formatter()
          .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
          .setNodeId(1)
          .setClusterId(Uuid.randomUuid().toString())
          .addDirectory(folder.toString())
          .setMetadataLogDirectory(folder.toString())
          .setControllerListenerName("CONTROLLER")
          .run();
      server = start(settings);
    } catch (Exception e) {
      throw new Problem("The demo's Kafka did not start: " + e.getMessage(), e);
    }
  }

  /// With the same data and ports.
  public void restart() {
    close();
    server = start(settings);
  }

  private static KafkaRaftServer start(Properties settings) {
    var started = new KafkaRaftServer(new KafkaConfig(settings), Time.SYSTEM);
    started.startup();
    return started;
  }

  public void createTopics(int partitions, String... names) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address()))) {
      admin
          .createTopics(
              Stream.of(names).map(name -> new NewTopic(name, partitions, (short) 1)).toList())
          .all()
          .toCompletionStage()
          .toCompletableFuture()
          .join();
    }
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  @Override
  public void close() {
    server.shutdown();
    server.awaitShutdown();
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
