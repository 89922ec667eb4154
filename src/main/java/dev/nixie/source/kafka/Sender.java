package dev.nixie.source.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.problem.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordBatchTooLargeException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/// Sends records, and says of each whether it arrived, was rejected, or may be either.
final class Sender implements AutoCloseable {
  /// What became of one record.
  ///
  /// @param offset negative unless it is known to have arrived
  /// @param rejected whether it is known that it did not
  record Delivery(long offset, boolean rejected, String why) {}

  private final ClientSettings settings;
  private final Diagnosis diagnosis;
  private @Nullable KafkaProducer<byte[], byte[]> producer;

  Sender(ClientSettings settings, Diagnosis diagnosis) {
    this.settings = settings;
    this.diagnosis = diagnosis;
  }

  /// Does before the claim whatever can fail without sending anything.
  synchronized void prepare(Collection<String> topics) {
    for (String topic : topics) {
      try {
        producer().partitionsFor(topic);
      } catch (KafkaException e) {
        close();
        throw diagnosis.explain(e, "Write on topic " + topic);
      }
    }
  }

  /// Waits for every outcome. After any failure the producer is closed, so that it cannot deliver
  /// later what has been reported as in doubt.
  synchronized List<Delivery> send(List<ProducerRecord<byte[], byte[]>> records) {
    var pending = new ArrayList<Future<RecordMetadata>>();
    String stopped = "";
    for (int i = 0; i < records.size() && stopped.isEmpty(); i++) {
      try {
        pending.add(producer().send(records.get(i)));
      } catch (KafkaException | IllegalStateException e) {
        stopped =
            "It was not sent. "
                + Problem.describe(
                    diagnosis.explain(e, "Write on topic " + records.get(i).topic()));
      }
    }
    if (producer != null) {
      producer.flush();
    }
    var deliveries = new ArrayList<Delivery>();
    for (int i = 0; i < records.size(); i++) {
      deliveries.add(
          i < pending.size()
              ? outcome(records.get(i).topic(), pending.get(i))
              : new Delivery(-1, true, stopped));
    }
    if (deliveries.stream().anyMatch(one -> one.offset() < 0)) {
      close();
    }
    return deliveries;
  }

  @Override
  public synchronized void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  /// Only an answer that every try would have got counts as a rejection. A timeout proves nothing.
  private Delivery outcome(String topic, Future<RecordMetadata> sent) {
    try {
      return new Delivery(sent.get().offset(), false, "");
    } catch (ExecutionException | InterruptedException e) {
      return switch (requireNonNullElse(e.getCause(), e)) {
        case AuthorizationException denied ->
            new Delivery(
                -1, true, Problem.describe(diagnosis.explain(denied, "Write on topic " + topic)));
        case RecordTooLargeException _, RecordBatchTooLargeException _ ->
            new Delivery(
                -1,
                true,
                topic + " rejected it as too large. Raise that topic's max.message.bytes.");
        case InvalidRecordException invalid ->
            new Delivery(-1, true, topic + " rejected it: " + invalid.getMessage());
        default ->
            new Delivery(
                -1, false, "No acknowledgement came from " + topic + ". It may still arrive.");
      };
    }
  }

  private KafkaProducer<byte[], byte[]> producer() {
    if (producer == null) {
      producer =
          new KafkaProducer<>(
              settings.producer(), new ByteArraySerializer(), new ByteArraySerializer());
    }
    return producer;
  }
}
