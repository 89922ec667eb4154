package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNull;

import dev.nixie.problem.Problem;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/// Reads ranges of committed records, with consumers that belong to no group.
final class Records implements AutoCloseable {
  private static final int AHEAD = 2;
  private static final Duration POLL = Duration.ofMillis(20);

  /// With no progress for this long, a read fails. It never passes for complete.
  private static final Duration STALL = Duration.ofSeconds(12);

  private final Map<String, Object> settings;
  private final Diagnosis diagnosis;
  private final Deque<KafkaConsumer<byte[], byte[]>> idle = new ConcurrentLinkedDeque<>();
  private volatile boolean closed;

  Records(Map<String, Object> settings, Diagnosis diagnosis) {
    this.settings = settings;
    this.diagnosis = diagnosis;
  }

  /// Streams the records from `from` up to `to`, and returns false if the sink stopped that.
  ///
  /// @param to no further than [Cluster#ends]
  boolean read(
      Topic topic, Offsets from, Offsets to, Predicate<ConsumerRecord<byte[], byte[]>> sink) {
    return readBatches(topic, from, to, batch -> batch.stream().allMatch(sink));
  }

  /// Like [#read], while a second thread converts the batch before.
  <T> boolean read(
      Topic topic,
      Offsets from,
      Offsets to,
      Function<ConsumerRecord<byte[], byte[]>, T> convert,
      Predicate<T> sink) {
    var converting = new ArrayDeque<CompletableFuture<List<T>>>();
    try (ExecutorService converter = Executors.newSingleThreadExecutor()) {
      boolean all =
          readBatches(
              topic,
              from,
              to,
              batch -> {
                converting.add(
                    CompletableFuture.supplyAsync(
                        () -> batch.stream().map(convert).toList(), converter));
                return converting.size() <= AHEAD
                    || converting.remove().join().stream().allMatch(sink);
              });
      return all && converting.stream().allMatch(rest -> rest.join().stream().allMatch(sink));
    }
  }

  private boolean readBatches(
      Topic topic, Offsets from, Offsets to, Predicate<List<ConsumerRecord<byte[], byte[]>>> sink) {
    var open = new ArrayList<>(topic.all());
    open.removeIf(one -> from.get(one.partition()) >= to.get(one.partition()));
    if (open.isEmpty()) {
      return true;
    }
    KafkaConsumer<byte[], byte[]> consumer = idle.poll();
    boolean sound = false;
    try {
      if (consumer == null) {
        consumer =
            new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      }
      consumer.assign(open);
      consumer.resume(open);
      for (TopicPartition one : open) {
        consumer.seek(one, from.get(one.partition()));
      }
      boolean all = drain(consumer, open, to, sink);
      consumer.assign(List.of());
      sound = true;
      return all;
    } catch (KafkaException e) {
      throw diagnosis.explain(e, "Read on topic " + topic.name());
    } finally {
      if (sound && !closed) {
        idle.push(requireNonNull(consumer));
      } else if (consumer != null) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
      }
    }
  }

  @Override
  public void close() {
    closed = true;
    for (var consumer = idle.poll(); consumer != null; consumer = idle.poll()) {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /// Goes by the consumer's position, which also moves over markers, aborted records and gaps.
  private boolean drain(
      KafkaConsumer<byte[], byte[]> consumer,
      List<TopicPartition> open,
      Offsets to,
      Predicate<List<ConsumerRecord<byte[], byte[]>>> sink) {
    long reached = -1;
    long deadline = 0;
    while (!open.isEmpty()) {
      ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
      for (TopicPartition one : polled.partitions()) {
        List<ConsumerRecord<byte[], byte[]>> batch = polled.records(one);
        long end = to.get(one.partition());
        if (!sink.test(
            batch.getLast().offset() < end
                ? batch
                : batch.stream().filter(record -> record.offset() < end).toList())) {
          return false;
        }
      }
      List<TopicPartition> done =
          open.stream().filter(one -> consumer.position(one) >= to.get(one.partition())).toList();
      consumer.pause(done);
      open.removeAll(done);
      long positions = open.stream().mapToLong(consumer::position).sum();
      if (positions != reached) {
        reached = positions;
        deadline = System.nanoTime() + STALL.toNanos();
      } else if (closed || System.nanoTime() - deadline > 0) {
        throw new Problem(
            "Reading "
                + open.getFirst().topic()
                + " stopped part way, so the result is incomplete. "
                + (closed ? "" : diagnosis.silence()));
      }
    }
    return true;
  }
}
