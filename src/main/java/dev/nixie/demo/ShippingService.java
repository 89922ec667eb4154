package dev.nixie.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/// A small consumer of `orders` that ships each into a table. What it cannot ship it parks in
/// `orders-dlt`, with the headers that Spring Kafka would write.
public final class ShippingService implements AutoCloseable {
  private static final String TOPIC = "orders";
  private static final String DEAD = "orders-dlt";
  private static final String GROUP = "shipping";
  private static final int PARTITIONS = 3;
  private static final JsonMapper JSON = new JsonMapper();
  private static final Duration INCIDENT = Duration.ofMinutes(50);

  private final Database database;
  private final KafkaProducer<String, String> producer;
  private final KafkaConsumer<String, String> consumer;
  private boolean warehouseDown;

  public ShippingService(LocalKafka kafka, Database database) {
    this.database = database;
    database.transaction(() ->
        database.query(
            "create table shipments (order_id text primary key, parcel serial); grant select on shipments to public",
            _ -> true));
    kafka.createTopics(PARTITIONS, TOPIC, DEAD);
    String broker = kafka.address();
    producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer());
    consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                broker,
                "group.id",
                GROUP,
                "auto.offset.reset",
                "earliest",
                "enable.auto.commit",
                false),
            new StringDeserializer(),
            new StringDeserializer());
    consumer.assign(
        IntStream.range(0, PARTITIONS).mapToObj(at -> new TopicPartition(TOPIC, at)).toList());
  }

  /// Works through some orders while the warehouse is down, and then has it recover.
  public synchronized void sufferOutage(int orders) {
    long began = System.currentTimeMillis() - INCIDENT.toMillis();
    for (int n = 0; n < orders; n++) {
      long time = began + (long) (INCIDENT.toMillis() * 0.7 * Math.pow(n / (double) orders, 2));
      var order = new ProducerRecord<>(TOPIC, null, time, "ord_" + (7_000 + n), order(n));
      order
          .headers()
          .add("trace-id", Bytes.of(order.key()).digest().hex().substring(0, 16).getBytes(UTF_8));
      send(order);
    }
    producer.flush();
    warehouseDown = true;
    for (int taken = 0; taken < orders; ) {
      taken += sweep();
    }
    warehouseDown = false;
  }

  /// Takes what has arrived, and returns how much that was.
  public synchronized int sweep() {
    ConsumerRecords<String, String> records = consumer.poll(Duration.ofMillis(100));
    for (ConsumerRecord<String, String> record : records) {
      try {
        ship(record.value());
      } catch (IOException | IllegalArgumentException e) {
        park(record, e);
      }
    }
    producer.flush();
    consumer.commitSync();
    return records.count();
  }

  @Override
  public synchronized void close() {
    producer.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }

  private static String order(int n) {
    String json =
        "{\"orderId\":\"ord_%s\",\"sku\":\"SKU-%s\",\"quantity\":%s,\"total\":\"EUR %s.90\"}"
            .formatted(7_000 + n, 100 + n % 17, n % 23 == 5 ? -1 : 1 + n % 4, 19 + n * 37 % 180);
    return n % 31 == 7 ? json.replace("}", ",}") : json;
  }

  private void ship(String value) throws IOException {
    JsonNode order = JSON.readTree(value);
    String id = order.path("orderId").asText();
    if (order.path("quantity").asInt() < 1) {
      throw new IllegalArgumentException("The quantity of " + id + " must be at least 1");
    } else if (warehouseDown) {
      throw new SocketTimeoutException("Read timed out reserving stock for " + id);
    }
    database.transaction(() ->
        database.query("insert into shipments values (?) on conflict do nothing", _ -> true, id));
  }

  private void park(ConsumerRecord<String, String> record, Exception cause) {
    var dead =
        new ProducerRecord<>(
            DEAD,
            record.partition(),
            record.timestamp(),
            record.key(),
            record.value(),
            record.headers());
    BiConsumer<String, String> text =
        (name, value) -> dead.headers().add("kafka_dlt-" + name, value.getBytes(UTF_8));
    text.accept("original-topic", TOPIC);
    dead.headers()
        .add(
            "kafka_dlt-original-partition",
            ByteBuffer.allocate(Integer.BYTES).putInt(record.partition()).array());
    dead.headers()
        .add(
            "kafka_dlt-original-offset",
            ByteBuffer.allocate(Long.BYTES).putLong(record.offset()).array());
    text.accept("original-consumer-group", GROUP);
    text.accept(
        "exception-fqcn", "org.springframework.kafka.listener.ListenerExecutionFailedException");
    text.accept("exception-cause-fqcn", cause.getClass().getName());
    text.accept("exception-message", "Listener failed; " + cause.getMessage());
    send(dead);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Each caller flushes.
  private void send(ProducerRecord<String, String> record) {
    producer.send(record);
  }
}
