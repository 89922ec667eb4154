package dev.nixie.source.kafka;

import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/// Says in one sentence why a cluster failed. The client calls most failures a timeout.
final class Diagnosis {
  private static final int CONNECT_MILLIS = 3_000;

  private final String name;
  private final ClientSettings settings;

  Diagnosis(String name, ClientSettings settings) {
    this.name = name + " (" + settings.address() + ")";
    this.settings = settings;
  }

  /// Fails at once where the client would try for many seconds.
  void requireReachable() {
    if (settings.brokers().stream().noneMatch(one -> isOpen(one.getHostString(), one.getPort()))) {
      throw new Problem(
          "Cannot reach "
              + name
              + ". Check that it is up, and the host, port and any VPN or tunnel.");
    }
  }

  /// @param need the right that the failed request takes, as in `Read on topic orders-dlt`
  Problem explain(Throwable failure, String need) {
    List<Throwable> causes =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(20).toList();
    for (Throwable cause : causes) {
      String sentence =
          switch (cause) {
            case Problem problem -> Problem.describe(problem);
            case AuthorizationException _ ->
                "An ACL is missing on %s: this login needs %s.".formatted(name, need);
            case SslAuthenticationException _ ->
                "TLS to %s failed: %s. Check the truststore and the host name."
                    .formatted(name, causes.getLast().getMessage());
            case AuthenticationException _ ->
                "%s refused the login. Check sasl.mechanism, the user and the password in its properties file."
                    .formatted(name);
            case org.apache.kafka.common.errors.TimeoutException _ -> silence();
            default -> "";
          };
      if (!sentence.isEmpty()) {
        return new Problem(sentence, failure);
      }
    }
    return new Problem(name + " failed: " + safe(causes), failure);
  }

  /// Why it does not answer.
  String silence() {
    requireReachable();
    try (var consumer =
        new KafkaConsumer<>(
            settings.consumer(1), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      return consumer.listTopics(Duration.ofSeconds(3)).values().stream()
          .flatMap(List::stream)
          .map(PartitionInfo::leader)
          .filter(node -> node != null && !node.isEmpty())
          .distinct()
          .filter(node -> !isOpen(node.host(), node.port()))
          .findFirst()
          .map(node ->
              "%s answers, but its advertised listener %s:%d cannot be reached from here. Fix advertised.listeners, or your DNS or tunnel."
                  .formatted(name, node.host(), node.port()))
          .orElse(name + " is too slow to answer, or a partition has no leader.");
    } catch (KafkaException | OutOfMemoryError e) {
      return name
          + " takes connections but does not answer. It may be paused, or need another security.protocol in its properties file.";
    }
  }

  /// The client quotes the words of a login that it cannot parse.
  private static String safe(List<Throwable> causes) {
    boolean login =
        causes.stream()
            .anyMatch(cause ->
                String.valueOf(cause.getMessage()).matches("(?is).*(jaas|login module).*"));
    return login
        ? "sasl.jaas.config in its properties file is missing or malformed."
        : Words.clipped(String.valueOf(causes.getLast().getMessage()), 300) + ".";
  }

  private static boolean isOpen(String host, int port) {
    try (var socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), CONNECT_MILLIS);
      return true;
    } catch (IOException e) {
      return false;
    }
  }
}
