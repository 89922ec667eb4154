package dev.nixie.source.sqs;

import dev.nixie.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import software.amazon.awssdk.services.sqs.model.ChangeMessageVisibilityBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.DeleteMessageBatchRequestEntry;
import software.amazon.awssdk.services.sqs.model.MessageSystemAttributeName;

/// The requests that receive, hide and delete a queue's messages.
record Receiver(SqsAccount account, String queue) {
  static final int BATCH = 10;

  /// A message in hand.
  ///
  /// @param since when its time in hiding last began
  record Held(Parcel parcel, String handle, Instant since) {
    String id() {
      return parcel.id();
    }
  }

  /// It waits a second, since a short poll can be empty on a queue that is not.
  List<Held> receive(Duration hideFor) {
    Instant asked = Instant.now();
    return account
        .ask(
            "ReceiveMessage on " + queue,
            client ->
                client.receiveMessage(request ->
                    request
                        .queueUrl(account.url(queue))
                        .maxNumberOfMessages(BATCH)
                        .waitTimeSeconds(1)
                        .visibilityTimeout((int) hideFor.toSeconds())
                        .messageAttributeNames("All")
                        .messageSystemAttributeNames(MessageSystemAttributeName.ALL)))
        .messages()
        .stream()
        .map(message -> new Held(Parcel.of(message), message.receiptHandle(), asked))
        .toList();
  }

  /// Returns those for which it worked. Zero makes them visible.
  List<Held> hide(List<Held> messages, Duration time) {
    return inBatches(
        messages,
        (place, handle) ->
            ChangeMessageVisibilityBatchRequestEntry.builder()
                .id(place)
                .receiptHandle(handle)
                .visibilityTimeout((int) time.toSeconds())
                .build(),
        entries ->
            account
                .ask(
                    "ChangeMessageVisibility on " + queue,
                    client ->
                        client.changeMessageVisibilityBatch(
                            request -> request.queueUrl(account.url(queue)).entries(entries)))
                .successful()
                .stream()
                .map(done -> done.id()));
  }

  /// Returns those for which it worked.
  List<Held> delete(List<Held> messages) {
    return inBatches(
        messages,
        (place, handle) ->
            DeleteMessageBatchRequestEntry.builder().id(place).receiptHandle(handle).build(),
        entries ->
            account
                .ask(
                    "DeleteMessage on " + queue,
                    client ->
                        client.deleteMessageBatch(
                            request -> request.queueUrl(account.url(queue)).entries(entries)))
                .successful()
                .stream()
                .map(done -> done.id()));
  }

  /// It stops at the first request that fails. What that leaves hidden comes back by itself.
  ///
  /// @param entry makes one of a message's place in its batch and its handle
  /// @param request gives the places of the entries that succeeded
  private static <E> List<Held> inBatches(
      List<Held> messages,
      BiFunction<String, String, E> entry,
      Function<List<E>, Stream<String>> request) {
    var failed = new AtomicBoolean();
    return SqsAccount.each(
            messages.stream().gather(Gatherers.windowFixed(BATCH)).toList(),
            batch -> {
              try {
                return failed.get()
                    ? List.<Held>of()
                    : request
                        .apply(
                            IntStream.range(0, batch.size())
                                .mapToObj(i -> entry.apply("" + i, batch.get(i).handle()))
                                .toList())
                        .map(place -> batch.get(Integer.parseInt(place)))
                        .toList();
              } catch (Problem e) {
                failed.set(true);
                return List.<Held>of();
              }
            })
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
