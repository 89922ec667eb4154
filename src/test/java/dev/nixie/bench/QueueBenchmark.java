package dev.nixie.bench;

import dev.nixie.demo.LocalPostgres;
import dev.nixie.fixture.LocalSqs;
import java.io.IOException;
import java.nio.file.Files;
import java.util.function.DoubleSupplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;

/// Times a revive beside the usual redrive script: receive, send and delete, one message at a time.
record QueueBenchmark(LocalPostgres postgres, int messages) {
  void run() throws IOException {
    try (var sqs = new LocalSqs()) {
      sqs.create("jobs", sqs.create("jobs-dlq", null));
      var desk =
          new Workstation(
              postgres,
              Files.createTempDirectory(postgres.folder(), "queue"),
              "sqs: eu-west-1, endpoint: \"" + LocalSqs.endpoint(sqs.port) + "\"",
              "queue: jobs-dlq, target: jobs, class: transient",
              LocalSqs.KEYS);
      Figures.heading("%,d SQS messages".formatted(messages), "loop");
      Figures.compare(
          "`nixie revive --all-at-once`, whole process (the loop alone, warm)",
          3,
          () -> filled(sqs, () -> desk.nixie("revive", "--all", "--all-at-once", "--yes")),
          () -> filled(sqs, () -> Timed.millis(() -> loop(sqs))));
    }
  }

  private void loop(LocalSqs sqs) {
    String dead = sqs.url("jobs-dlq");
    String live = sqs.url("jobs");
    for (int i = 0; i < messages; i++) {
      Message message =
          sqs.client.receiveMessage(request -> request.queueUrl(dead)).messages().getFirst();
      sqs.client.sendMessage(request -> request.queueUrl(live).messageBody(message.body()));
      sqs.client.deleteMessage(
          request -> request.queueUrl(dead).receiptHandle(message.receiptHandle()));
    }
  }

  private double filled(LocalSqs sqs, DoubleSupplier work) {
    String dead = sqs.url("jobs-dlq");
    sqs.client.purgeQueue(request -> request.queueUrl(sqs.url("jobs")));
    IntStream.range(0, messages)
        .mapToObj(i ->
            SendMessageBatchRequestEntry.builder()
                .id("m" + i)
                .messageBody(
                    "{\"type\":\"booking.confirmed\",\"bookingId\":%d,\"pad\":\"%s\"}"
                        .formatted(i, "x".repeat(340)))
                .build())
        .gather(Gatherers.windowFixed(10))
        .forEach(
            batch -> sqs.client.sendMessageBatch(request -> request.queueUrl(dead).entries(batch)));
    double millis = work.getAsDouble();
    if (!sqs.attribute("jobs", "ApproximateNumberOfMessages").equals(Integer.toString(messages))) {
      throw new IllegalStateException("Not every message arrived");
    }
    return millis;
  }
}
