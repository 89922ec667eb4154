package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Bus;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaShareConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.runtime.ConnectMetrics;
import org.apache.kafka.connect.runtime.SinkConnectorConfig;
import org.apache.kafka.connect.runtime.errors.DeadLetterQueueReporter;
import org.apache.kafka.connect.runtime.errors.ErrorHandlingMetrics;
import org.apache.kafka.connect.runtime.errors.ProcessingContext;
import org.apache.kafka.connect.runtime.errors.Stage;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.util.ConnectorTaskId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.kafka.core.DefaultKafkaProducerFactory;
import org.springframework.kafka.core.KafkaTemplate;
import org.springframework.kafka.listener.DeadLetterPublishingRecoverer;
import org.springframework.kafka.listener.ListenerExecutionFailedException;

class DialectsTest {
  @RegisterExtension final Bus bus = new Bus();

  @Test
  void springsOwnRecovererIsReadAndRevivedAndItsSecondDeathIsLinked() {
    bus.create(bus.origin, 3);
    var factory =
        new DefaultKafkaProducerFactory<>(
            Map.of("bootstrap.servers", Bus.address()),
            new ByteArraySerializer(),
            new ByteArraySerializer());
    var recoverer =
        new DeadLetterPublishingRecoverer(
            new KafkaTemplate<>(factory), (_, _) -> new TopicPartition(bus.dlt, 0));
    var failure =
        new ListenerExecutionFailedException(
            "Listener failed",
            "billing",
            new RuntimeException(new SocketTimeoutException("order 7")));
    recoverer.accept(consumed(2), failure);

    assertThat(bus.cli("list", "--json").fields("reason", "class", "kind", "recipient"))
        .containsExactly(Bus.TIMEOUT + " transient " + bus.origin + " billing");
    bus.revive("0:0").succeeded();
    var arrived = bus.read(bus.origin).getLast();
    assertThat(arrived.partition()).isEqualTo(2);
    assertThat(Bus.headersOf(arrived)).containsExactly("trace=t1");

    recoverer.accept(arrived, failure);
    factory.destroy();
    assertThat(bus.states()).containsExactly("0:0 returned", "0:1 died-again");
  }

  @Test
  void connectsOwnReporterIsReadAndRevived() {
    bus.create(bus.origin, 3);
    String converter = "org.apache.kafka.connect.json.JsonConverter";
    var worker =
        Map.of(
            "bootstrap.servers",
            Bus.address(),
            "key.converter",
            converter,
            "value.converter",
            converter,
            "offset.storage.file.filename",
            "none",
            "plugin.discovery",
            "service_load");
    var sink =
        Map.of(
            "name",
            "sink",
            "connector.class",
            "Sink",
            "errors.deadletterqueue.topic.name",
            bus.dlt,
            "errors.deadletterqueue.context.headers.enable",
            "true");
    var task = new ConnectorTaskId("sink", 0);
    var metrics =
        new ConnectMetrics("worker", new StandaloneConfig(worker), Time.SYSTEM, "cluster");
    Map<String, Object> client =
        Map.of(
            "bootstrap.servers",
            Bus.address(),
            "key.serializer",
            ByteArraySerializer.class,
            "value.serializer",
            ByteArraySerializer.class);
    var reporter =
        DeadLetterQueueReporter.createAndSetup(
            client,
            task,
            new SinkConnectorConfig(new Plugins(worker), sink),
            client,
            new ErrorHandlingMetrics(task, metrics));
    var context = new ProcessingContext<>(consumed(1));
    context.currentContext(Stage.VALUE_CONVERTER, Object.class);
    context.error(
        new ConnectException("Tolerance exceeded", new DataException("Converting byte[] failed")));
    Bus.get(reporter.report(context));
    reporter.close();
    metrics.stop();

    String reason = DataException.class.getName();
    assertThat(bus.cli("list", "--json").fields("reason", "class", "recipient"))
        .containsExactly(reason + " permanent sink");
    bus.cli("revive", "--all", "--cause-fixed", reason, "--yes").succeeded();
    var arrived = bus.read(bus.origin).getLast();
    assertThat(arrived.partition()).isEqualTo(1);
    assertThat(Bus.headersOf(arrived)).containsExactly("trace=t1");
  }

  /// `@` stands for the origin, and `#n` for a big-endian number.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "kafka_original-topic=@ kafka_original-partition=#2 kafka_exception-cause-fqcn=a.Boom kafka_dlt-original-consumer-group=g retry_topic-attempts=#4 retry_topic-backoff-timestamp=#9",
        "kafka_dlt-original-topic=old kafka_dlt-original-partition=#0 kafka_dlt-original-topic=@ kafka_dlt-original-partition=#2 kafka_dlt-exception-fqcn=a.Boom springDeserializerExceptionValue=x",
        "x-original-topic=@ x-original-partition=#2 x-original-timestamp-type=CreateTime x-exception-fqcn=a.MessagingException x-exception-stacktrace=a.MessagingException:\nCaused~by:~a.Boom:~no",
        "__streams.errors.topic=@ __streams.errors.partition=2 __streams.errors.exception=a.Boom:~no",
        "dead-letter-topic=@ dead-letter-partition=2 dead-letter-exception-class-name=a.Boom dead-letter-topic=old dead-letter-partition=0 dead-letter-exception-class-name=a.Old",
        "delayed-retry-topic=retry_1000 delayed-retry-partition=0 delayed-retry-count=2 delayed-retry-cause-class-name=a.Boom delayed-retry-topic=@ delayed-retry-partition=2",
        "__connect.errors.topic=old __connect.errors.exception.class.name=a.Old __streams.errors.topic=@ __streams.errors.partition=2 __streams.errors.exception=a.Boom"
      })
  void eachDialectGivesItsCauseAndOriginAndLeavesNoHeaderBehind(String spelled) {
    bus.create(bus.origin, 3);
    var headers = new ArrayList<>(Bus.headers("x-trace", "t1"));
    for (String pair : spelled.split(" ")) {
      String[] sides = pair.replace("@", bus.origin).replace('~', ' ').split("=");
      headers.add(
          sides[1].startsWith("#")
              ? new RecordHeader(
                  sides[0], ByteBuffer.allocate(4).putInt(sides[1].charAt(1) - '0').array())
              : Bus.header(sides[0], sides[1]));
    }
    bus.dead(Bus.bytes("k"), Bus.bytes("v"), headers);

    assertThat(bus.cli("groups", "--json").fields("reason", "class"))
        .containsExactly("a.Boom unknown");
    bus.cli("revive", "--all", "--cause-fixed", "a.Boom", "--yes").succeeded();

    var arrived = bus.read(bus.origin).getFirst();
    assertThat(arrived.partition()).isEqualTo(2);
    assertThat(Bus.headersOf(arrived)).containsExactly("x-trace=t1");
  }

  @Test
  void shareGroupLetterIsFetchedFromItsOriginOrRefused() {
    String topicId = bus.create(bus.origin, 1);
    consumed(0);
    consumed(0);
    bus.trim(bus.origin, 1);
    bus.source("class: transient");
    for (String offset : List.of("0", "1")) {
      bus.dead(null, null, share(topicId, offset));
    }

    assertThat(bus.revive("0:0").exited(3).out()).contains("The dead letter holds no copy of it");
    bus.revive("0:1").succeeded();
    var arrived = bus.read(bus.origin).getLast();
    assertThat(arrived.offset()).isEqualTo(2);
    assertThat(arrived.value()).isEqualTo(Bus.bytes("v"));
    assertThat(Bus.headersOf(arrived)).containsExactly("trace=t1");

    bus.dead(null, null, share(bus.origin, "2"));
    assertThat(bus.states()).containsExactly("0:0 open", "0:1 returned", "0:2 died-again");
  }

  @Test
  void shareGroupThatHasAcknowledgedACopyHasConsumedIt() {
    var group = new ConfigResource(ConfigResource.Type.GROUP, "sharers-" + bus.origin);
    var earliest =
        new AlterConfigOp(
            new ConfigEntry("share.auto.offset.reset", "earliest"), AlterConfigOp.OpType.SET);
    Bus.get(Bus.ADMIN.incrementalAlterConfigs(Map.of(group, List.of(earliest))).all());
    bus.revive(bus.dead("k", "v")).succeeded();

    try (var consumer =
        new KafkaShareConsumer<>(
            Map.of("bootstrap.servers", Bus.address(), "group.id", group.name()),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer())) {
      consumer.subscribe(List.of(bus.origin));
      await()
          .pollInSameThread()
          .atMost(Duration.ofMinutes(1))
          .until(() -> !consumer.poll(Duration.ofMillis(200)).isEmpty());
      assertThat(bus.states()).containsExactly("0:0 sent");
      consumer.commitSync();
    }
    await().untilAsserted(() -> assertThat(bus.states()).containsExactly("0:0 consumed"));
  }

  @Test
  void cloudStreamsEmbeddedHeadersAreReadAndOnlyTheApplicationsGoBack() {
    bus.create(bus.origin, 3);
    byte[] parked =
        embedded(
            "{\"n\":1}",
            "contentType",
            "\"application/json\"",
            "x-original-topic",
            "\"" + bus.origin + "\"",
            "x-original-partition",
            "2",
            "x-original-timestamp-type",
            "\"CreateTime\"",
            "x-exception-fqcn",
            "\"org.springframework.messaging.MessagingException\"",
            "x-exception-stacktrace",
            "\"failed\\nCaused by: " + Bus.TIMEOUT + ": slow\"");
    bus.dead(null, parked, List.of());
    bus.dead(null, parked, List.of());

    assertThat(bus.cli("groups", "--json").fields("reason", "count"))
        .containsExactly(Bus.TIMEOUT + " 2");
    bus.revive("0:0").succeeded();
    bus.cli("fix", "--id", "0:1", "--set", "/n=2", "--note", "n", "--yes").succeeded();
    assertThat(bus.read(bus.origin))
        .allMatch(record -> record.partition() == 2 && Bus.headersOf(record).isEmpty())
        .map(ConsumerRecord::value)
        .containsExactly(
            embedded("{\"n\":1}", "contentType", "\"application/json\""),
            embedded("{\"n\":2}", "contentType", "\"application/json\""));
  }

  @Test
  void valueThatOnlyLooksEmbeddedStaysWhole() {
    List<byte[]> values =
        List.of(
            embedded("v", "mine", "1"),
            new byte[] {-1, 9, 1, 'a', 127, 0, 0, 0},
            new byte[] {-1, 1, 0, -1, -1, -1, -1});
    values.forEach(value ->
        bus.revive(bus.dead(null, value, Bus.spring(bus.origin, 0, Bus.TIMEOUT))).succeeded());
    assertThat(bus.read(bus.origin)).map(ConsumerRecord::value).containsExactlyElementsOf(values);
  }

  @Test
  void profileNamesItsOwnHeadersAndTheirClass() {
    bus.source(
        "headers: { topic: src, reason: why, drop: [\"retry.*\"] }, classes: { transient: [E42] }");
    bus.dead(
        null,
        Bus.bytes("v"),
        Bus.headers("src", bus.origin, "why", "E42", "retry.count", "3", "mine", "1"));

    assertThat(bus.cli("groups", "--json").fields("reason", "class"))
        .containsExactly("E42 transient");
    bus.revive("0:0").succeeded();
    assertThat(Bus.headersOf(bus.read(bus.origin).getFirst())).containsExactly("mine=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cause", "trace", "message"})
  void oneWrapperOverTwoCausesMakesTwoGroups(String toldBy) {
    for (int i = 0; i < 100; i++) {
      String type = i % 2 == 0 ? Bus.TIMEOUT : "com.fasterxml.jackson.core.JsonParseException";
      String message =
          i % 2 == 0
              ? "Read timed out after %dms for order %s".formatted(i * 7, UUID.randomUUID())
              : "Unexpected character '%c' at line %d".formatted('a' + i % 26, i);
      var headers =
          new ArrayList<>(
              Bus.headers(
                  "kafka_dlt-exception-fqcn",
                  Bus.WRAPPER,
                  "kafka_dlt-exception-message",
                  "Listener failed; " + message));
      switch (toldBy) {
        case "cause" -> headers.add(Bus.header("kafka_dlt-exception-cause-fqcn", type));
        case "trace" ->
            headers.add(
                Bus.header(
                    "kafka_dlt-exception-stacktrace",
                    Bus.WRAPPER + ": x\n\tat y\nCaused by: " + type + ": " + message));
        default -> {}
      }
      bus.dead(null, null, headers);
    }

    assertThat(bus.cli("groups", "--json").fields("class", "count"))
        .containsExactly("permanent 50", "transient 50");
  }

  private static List<Header> share(String topic, String offset) {
    return Bus.headers(
        "__dlq.errors.topic",
        topic,
        "__dlq.errors.partition",
        "0",
        "__dlq.errors.offset",
        offset,
        "__dlq.errors.message",
        "Offset delivery count exceeded the threshold.");
  }

  private ConsumerRecord<byte[], byte[]> consumed(int partition) {
    bus.send(
        new ProducerRecord<>(
            bus.origin, partition, Bus.bytes("k"), Bus.bytes("v"), Bus.headers("trace", "t1")));
    return bus.read(bus.origin).getLast();
  }

  /// Names and JSON values in turn, laid out as Spring Cloud Stream's `EmbeddedHeaderUtils` does.
  private static byte[] embedded(String payload, String... pairs) {
    ByteBuffer out = ByteBuffer.allocate(1_000).put((byte) 0xff).put((byte) (pairs.length / 2));
    for (int i = 0; i < pairs.length; i += 2) {
      out.put((byte) pairs[i].length())
          .put(Bus.bytes(pairs[i]))
          .putInt(pairs[i + 1].length())
          .put(Bus.bytes(pairs[i + 1]));
    }
    out.put(Bus.bytes(payload));
    return Arrays.copyOf(out.array(), out.position());
  }
}
