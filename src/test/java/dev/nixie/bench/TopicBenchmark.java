package dev.nixie.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.demo.LocalKafka;
import dev.nixie.demo.LocalPostgres;
import dev.nixie.fixture.Bus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/// Times Nixie beside kcat on one broker, in one run.
final class TopicBenchmark implements AutoCloseable {
  private static final int PARTITIONS = 6;
  private static final String ADDRESS = "Dock 7, Harbour Road; ".repeat(7);

  private static final String COUNTED =
      " -C -t orders-dlt -e -f '%h\\n' | grep -ao 'cause-fqcn=[^,]*' | awk '{n[$0]++} END {for (c in n) print n[c], c}'";

  private final String kcat;
  private final LocalKafka broker;
  private final int records;
  private final Workstation desk;

  TopicBenchmark(LocalPostgres postgres, int records) throws IOException {
    Path folder = Files.createTempDirectory(postgres.folder(), "topic");
    this.records = records;

    this.broker = new LocalKafka(folder.resolve("data"));
    this.kcat = "kcat -q -b " + broker.address();
    fill();
    this.desk =
        new Workstation(
            postgres,
            folder,
            "kafka: \"" + broker.address() + "\"",
            "topic: orders-dlt, class: transient",
            Map.of());
  }

  void run() {
    Figures.heading("%,d records in %d partitions".formatted(records, PARTITIONS), "kcat");
    Figures.compare(
        "`nixie groups`, whole process",
        Figures.repeats(5, records),
        () -> desk.nixie("groups"),
        () -> desk.shell(kcat + COUNTED));
    Figures.compare(
        "The same, against a tuned kcat",
        Figures.repeats(3, records),
        () -> desk.nixie("groups"),
        this::tunedKcat);
    Figures.compare(
        "The same, with a bare Java client for Nixie",
        Figures.repeats(3, records),
        () -> bare("group"),
        this::tunedKcat);
    String last = "ord_" + (records - 1);
    DoubleSupplier grep = () -> desk.shell(kcat + " -C -t orders-dlt -e | grep -i " + last);
    Figures.compare(
        "`nixie list --search`, whole process",
        Figures.repeats(3, records),
        () -> desk.nixie("list", "--search", last),
        grep);
    Figures.compare(
        "A later search in an open index",
        desk.probe(CoreProbe.class, "ord_").get("search"),
        grep.getAsDouble());
    Figures.compare(
        "`nixie show`, whole process",
        3,
        () -> desk.nixie("show", "--id", "3:7"),
        () -> desk.shell(kcat + " -C -t orders-dlt -p 3 -o 7 -c 1 -J"));
    var offset = new AtomicInteger();
    Figures.compare(
        "`nixie revive --id`, whole process (`kcat \\| kcat`)",
        3,
        () -> desk.nixie("revive", "--id", "0:" + offset.incrementAndGet(), "--yes"),
        () ->
            desk.shell(
                kcat
                    + " -C -t orders-dlt -p 0 -o 0 -c 1 -K '\\t' | "
                    + kcat
                    + " -P -t orders -K '\\t'"));
  }

  /// Revives every record, and then looks at the topic with all of them awaited.
  void reviveAll() {
    DoubleSupplier pipe =
        () ->
            desk.shell(
                "%s -C -t orders-dlt -e -K '\\t' | %1$s -P -t orders -K '\\t'".formatted(kcat));
    Figures.compare(
        "Topic, `--all-at-once` (`kcat \\| kcat`)",
        5,
        () -> {
          desk.forget();
          return desk.nixie("revive", "--all", "--all-at-once", "--yes");
        },
        pipe);
    Figures.compare("The same, with a bare Java client for Nixie", 3, () -> bare("copy"), pipe);
    Figures.compare(
        "`nixie groups` after that run (a tuned kcat)",
        3,
        () -> desk.nixie("groups"),
        this::tunedKcat);
  }

  @Override
  public void close() {
    broker.close();
  }

  private double tunedKcat() {
    return desk.shell(
        "export LC_ALL=C; "
            + kcat
            + " -X queued.min.messages=2000000 -X queued.max.messages.kbytes=1000000 -X fetch.wait.max.ms=10"
            + COUNTED);
  }

  private double bare(String work) {
    return Timed.millis(
        () -> Timed.probe(Map.of(), BareClient.class, broker.address(), work + ":" + records));
  }

  private void fill() {
    broker.createTopics(PARTITIONS, "orders", "orders-dlt");
    var random = new Random(records);
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker.address()),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      for (int i = 0; i < records; i++) {
        String value =
            "{\"orderId\":\"ord_%d\",\"address\":\"%s\",\"memo\":\"%s\"}"
                .formatted(i, ADDRESS, Mix.pad(random));
        var record =
            new ProducerRecord<>("orders-dlt", i % PARTITIONS, bytes("ord_" + i), bytes(value));
        record
            .headers()
            .add("kafka_dlt-original-topic", bytes("orders"))
            .add(
                "kafka_dlt-original-partition",
                ByteBuffer.allocate(4).putInt(i % PARTITIONS).array())
            .add("kafka_dlt-original-offset", ByteBuffer.allocate(8).putLong(i).array())
            .add("kafka_dlt-exception-fqcn", bytes(Bus.WRAPPER))
            .add(
                "kafka_dlt-exception-cause-fqcn",
                bytes("com.shop.Step" + Mix.reason(random) + "Exception"))
            .add("kafka_dlt-exception-message", bytes("Listener failed; order " + i));
        producer.send(record);
      }
    }
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }
}
