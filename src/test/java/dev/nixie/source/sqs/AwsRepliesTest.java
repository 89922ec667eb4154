package dev.nixie.source.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.LocalSqs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.sqs.model.Message;

/// Replies that AWS documents and ElasticMQ never gives, made by a relay in front of it.
class AwsRepliesTest {
  private static final JsonMapper JSON = new JsonMapper();

  @RegisterExtension final Jobs jobs = new Jobs();
  private HttpServer relay;

  /// By body, whether a send of it fails by the sender's fault or by SQS's.
  private final Map<String, Boolean> failing = new ConcurrentHashMap<>();

  @BeforeEach
  void relay() throws IOException {
    relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    relay.createContext("/", this::pass);
    relay.setExecutor(Thread::startVirtualThread);
    relay.start();
    jobs.connectTo(relay.getAddress().getPort());
  }

  @AfterEach
  void stop() {
    relay.stop(0);
  }

  @Test
  void everyEntryOfABatchReplyIsChecked() {
    jobs.manyDead(3);
    failing.putAll(Map.of("v0", true, "v1", false));

    assertThat(jobs.cli("revive", "--all", "--yes", "--json").exited(3).fields("outcome"))
        .containsExactlyInAnyOrder("refused", "in-doubt", "done");

    assertThat(jobs.drain(jobs.origin)).map(Message::body).containsExactly("v2");
    assertThat(jobs.drain(jobs.dlq)).map(Message::body).containsExactlyInAnyOrder("v0", "v1");
  }

  @Test
  void fifoMessageDoesNotOvertakeOneOfItsGroupThatFailed() {
    jobs.create(".fifo");
    Stream.of("A1", "B1", "A2")
        .forEach(
            body -> jobs.send(jobs.dlq, body, more -> more.messageGroupId(body.substring(0, 1))));
    failing.put("A1", true);

    assertThat(jobs.cli("revive", "--all", "--yes").exited(3).out())
        .contains("so as not to overtake");

    assertThat(jobs.drain(jobs.origin)).map(Message::body).containsExactly("B1");
  }

  @Test
  void expiryIsCountedFromWhenAMessageWasFirstSent() {
    jobs.dead("v");

    JsonNode group = jobs.cli("groups", "--json").succeeded().json().getFirst();

    assertThat(Instant.parse(group.get("expires").asText()))
        .isEqualTo(Instant.parse(group.get("oldest").asText()).plus(Duration.ofDays(14)));
    assertThat(jobs.cli("doctor").out()).contains("14 d after it was first sent");
  }

  private void pass(HttpExchange exchange) throws IOException {
    String action = exchange.getRequestHeaders().getFirst("X-Amz-Target");
    var request = (ObjectNode) JSON.readTree(exchange.getRequestBody());
    ArrayNode failed = JSON.createArrayNode();
    if (action.endsWith("SendMessageBatch")) {
      for (Iterator<JsonNode> entries = request.get("Entries").iterator(); entries.hasNext(); ) {
        JsonNode entry = entries.next();
        Boolean senderFault = failing.get(entry.get("MessageBody").asText());
        if (senderFault != null) {
          failed
              .addObject()
              .put("Id", entry.get("Id").asText())
              .put("SenderFault", senderFault)
              .put("Code", "Failure")
              .put("Message", "no");
          entries.remove();
        }
      }
    }
    ObjectNode reply =
        request.has("Entries") && request.get("Entries").isEmpty()
            ? JSON.createObjectNode()
            : ask(action, request);
    if (action.endsWith("SendMessageBatch")) {
      reply.set("Failed", failed);
    } else if (action.endsWith("GetQueueAttributes")) {
      reply.withObjectProperty("Attributes").put("MessageRetentionPeriod", "1209600");
    }
    byte[] bytes = JSON.writeValueAsBytes(reply);
    exchange.sendResponseHeaders(200, bytes.length);
    exchange.getResponseBody().write(bytes);
    exchange.close();
  }

  private static ObjectNode ask(String action, JsonNode request) throws IOException {
    URLConnection call = URI.create(LocalSqs.endpoint(Jobs.SQS.port)).toURL().openConnection();
    call.setRequestProperty("X-Amz-Target", action);
    call.setRequestProperty("Content-Type", "application/x-amz-json-1.0");
    call.setDoOutput(true);
    JSON.writeValue(call.getOutputStream(), request);
    return (ObjectNode) JSON.readTree(call.getInputStream());
  }
}
