package dev.nixie.source.sqs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import dev.nixie.problem.Problem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeValue;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.SendMessageBatchResponse;

/// Sends messages to one queue, and says of each whether it arrived, was rejected, or may be
/// either.
final class Poster {
  private static final int BATCH = 10;

  /// What became of one message.
  ///
  /// @param copy its id in the queue; empty unless it is known to have arrived
  /// @param rejected whether it is known that it did not
  record Delivery(String copy, boolean rejected, String why) {}

  private final SqsAccount account;
  private final SqsQueue queue;
  private final Map<String, Delivery> deliveries = new ConcurrentHashMap<>();
  private volatile boolean unanswered;

  private Poster(SqsAccount account, SqsQueue queue) {
    this.account = account;
    this.queue = queue;
  }

  /// By each parcel's id.
  static Map<String, Delivery> send(SqsAccount account, SqsQueue queue, List<Parcel> parcels) {
    var poster = new Poster(account, queue);
    if (queue.isFifo()) {
      poster.inOrder(parcels);
    } else {
      poster.inAnyOrder(parcels);
    }
    return poster.deliveries;
  }

  /// One message of each group at a time, since an entry of a batch can fail by itself, and the
  /// next of its group must not overtake it.
  private void inOrder(List<Parcel> parcels) {
    Collection<Deque<Parcel>> groups =
        parcels.stream()
            .sorted(Parcel.AS_SENT)
            .collect(
                groupingBy(
                    Parcel::group,
                    LinkedHashMap::new,
                    toCollection(() -> (Deque<Parcel>) new ArrayDeque<Parcel>())))
            .values();
    while (!groups.isEmpty()) {
      inAnyOrder(groups.stream().map(Deque::getFirst).toList());
      for (Deque<Parcel> group : groups) {
        if (requireNonNull(deliveries.get(group.removeFirst().id())).copy().isEmpty()) {
          tell(
              group,
              new Delivery(
                  "",
                  true,
                  "It was not sent, so as not to overtake an earlier message of its group."));
          group.clear();
        }
      }
      groups.removeIf(Deque::isEmpty);
    }
  }

  private void inAnyOrder(List<Parcel> parcels) {
    var batches = new ArrayList<List<Parcel>>();
    long bytes = 0;
    for (Parcel parcel : parcels) {
      bytes += parcel.size();
      if (batches.isEmpty() || batches.getLast().size() == BATCH || bytes > SqsQueue.USUAL_BYTES) {
        batches.add(new ArrayList<>());
        bytes = parcel.size();
      }
      batches.getLast().add(parcel);
    }
    SqsAccount.each(batches, this::post);
  }

  /// A reply of 200 can hold failures. Only one that blames the sender proves that nothing arrived.
  private boolean post(List<Parcel> batch) {
    if (unanswered) {
      return tell(
          batch,
          new Delivery(
              "", true, "It was not sent, as " + queue.name() + " had stopped answering."));
    }
    tell(
        batch,
        new Delivery(
            "", false, "No acknowledgement came from " + queue.name() + ". It may have arrived."));
    try {
      var entries = IntStream.range(0, batch.size()).mapToObj(i -> entry(i, batch.get(i))).toList();
      SendMessageBatchResponse reply =
          account.askOnce(
              "SendMessage on " + queue.name(),
              client ->
                  client.sendMessageBatch(
                      request -> request.queueUrl(queue.url()).entries(entries)));
      Function<String, String> id = entry -> batch.get(Integer.parseInt(entry.substring(1))).id();
      reply
          .successful()
          .forEach(done ->
              deliveries.put(id.apply(done.id()), new Delivery(done.messageId(), false, "")));
      reply
          .failed()
          .forEach(failure ->
              deliveries.put(
                  id.apply(failure.id()),
                  new Delivery(
                      "",
                      Boolean.TRUE.equals(failure.senderFault()),
                      "%s failed it: %s (%s)."
                          .formatted(queue.name(), failure.message(), failure.code()))));
    } catch (Problem e) {
      if (e.getCause() instanceof AwsServiceException refusal && refusal.statusCode() < 500) {
        tell(batch, new Delivery("", true, Problem.describe(e)));
      } else {
        unanswered = true;
      }
    }
    return true;
  }

  /// With a new deduplication id: SQS accepts a repeated one, and delivers nothing.
  private SendMessageBatchRequestEntry entry(int place, Parcel parcel) {
    String trace = parcel.said("AWSTraceHeader");
    return SendMessageBatchRequestEntry.builder()
        .id("m" + place)
        .messageBody(parcel.body())
        .messageAttributes(parcel.attributes())
        .messageGroupId(parcel.group().isEmpty() ? null : parcel.group())
        .messageDeduplicationId(queue.isFifo() ? UUID.randomUUID().toString() : null)
        .messageSystemAttributesWithStrings(
            trace.isEmpty()
                ? null
                : Map.of(
                    "AWSTraceHeader",
                    MessageSystemAttributeValue.builder()
                        .dataType("String")
                        .stringValue(trace)
                        .build()))
        .build();
  }

  private boolean tell(Collection<Parcel> parcels, Delivery delivery) {
    parcels.forEach(parcel -> deliveries.put(parcel.id(), delivery));
    return true;
  }
}
