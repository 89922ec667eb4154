package dev.nixie.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.logging.LogManager;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteBufferDeserializer;
import org.apache.kafka.common.serialization.ByteBufferSerializer;

/// Does what the kcat pipelines do with Kafka's Java client and nothing else: no index, no checks
/// and no log. That is about the best that a program built on this client can hope for.
final class BareClient {
  private BareClient() {}

  /// Takes the broker, then `group` or `copy` and how many records there are, as in `copy:1000`.
  public static void main(String[] arguments) {
    LogManager.getLogManager().reset();
    String[] work = arguments[1].split(":");
    int records = Integer.parseInt(work[1]);
    Map<String, Object> common =
        Map.of(
            "bootstrap.servers",
            arguments[0],
            "enable.metrics.push",
            false,
            "metric.reporters",
            "");
    if (work[0].equals("group")) {
      var counts = new HashMap<String, Integer>();
      read(
          common,
          records,
          record ->
              counts.merge(
                  new String(
                      record.headers().lastHeader("kafka_dlt-exception-cause-fqcn").value(), UTF_8),
                  1,
                  Integer::sum));
      CoreProbe.say("groups", counts.size());
    } else {
      var settings = new HashMap<>(common);
      settings.put("batch.size", 64 << 10);
      try (var producer =
          new KafkaProducer<>(settings, new ByteBufferSerializer(), new ByteBufferSerializer())) {
        read(
            common,
            records,
            record ->
                producer.send(
                    new ProducerRecord<>(
                        "orders", record.partition(), record.key(), record.value())));
      }
    }
  }

  private static void read(
      Map<String, Object> common,
      int records,
      Consumer<ConsumerRecord<ByteBuffer, ByteBuffer>> sink) {
    var settings = new HashMap<>(common);
    settings.putAll(
        Map.of(
            "auto.offset.reset",
            "earliest",
            "fetch.max.wait.ms",
            10,
            "fetch.max.bytes",
            2_000_000,
            "receive.buffer.bytes",
            -1));
    try (var consumer =
        new KafkaConsumer<>(settings, new ByteBufferDeserializer(), new ByteBufferDeserializer())) {
      consumer.assign(
          consumer.partitionsFor("orders-dlt").stream()
              .map(one -> new TopicPartition(one.topic(), one.partition()))
              .toList());
      for (int read = 0; read < records; ) {
        var polled = consumer.poll(Duration.ofMillis(20));
        polled.forEach(sink);
        read += polled.count();
      }
    }
  }
}
