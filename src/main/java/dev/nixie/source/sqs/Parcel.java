package dev.nixie.source.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

/// One message, without the receipt handle that each reading gives anew.
///
/// @param system the attributes that SQS itself sets
record Parcel(
    String id,
    String body,
    SortedMap<String, MessageAttributeValue> attributes,
    Map<String, String> system) {
  /// On a copy: the id of the dead message.
  static final String REVIVED = "nixie-revived";

  /// On a message that was put back: its earlier id, a space, and the queue that it first came
  /// from, which SQS forgets.
  static final String SOURCE = "nixie-source";

  static final Comparator<Parcel> AS_SENT =
      Comparator.comparingLong(Parcel::sentAt)
          .thenComparing(
              parcel -> parcel.said("SequenceNumber"),
              Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

  private static final JsonMapper JSON = new JsonMapper();

  static Parcel of(Message message) {
    return new Parcel(
        message.messageId(),
        message.body(),
        new TreeMap<>(message.messageAttributes()),
        message.attributesAsStrings());
  }

  static Parcel unsealed(String id, Bytes kept) {
    try {
      JsonNode json = JSON.readTree(kept.toArray());
      var attributes = new TreeMap<String, MessageAttributeValue>();
      for (Map.Entry<String, JsonNode> one : json.path("attributes").properties()) {
        JsonNode binary = one.getValue().path("binary");
        attributes.put(
            one.getKey(),
            MessageAttributeValue.builder()
                .dataType(one.getValue().path("type").asText())
                .stringValue(one.getValue().path("text").textValue())
                .binaryValue(
                    binary.isTextual() ? SdkBytes.fromByteArray(binary.binaryValue()) : null)
                .build());
      }
      return new Parcel(
          id,
          json.path("body").asText(),
          attributes,
          json.path("system")
              .propertyStream()
              .collect(toMap(Map.Entry::getKey, one -> one.getValue().asText())));
    } catch (IOException e) {
      throw new Problem("The log's copy of " + id + " is not an SQS message.", e);
    }
  }

  /// For [#unsealed].
  Bytes sealed() {
    ObjectNode json = JSON.createObjectNode().put("body", body);
    ObjectNode own = json.putObject("attributes");
    attributes.forEach((name, value) ->
        own.putObject(name)
            .put("type", value.dataType())
            .put("text", value.stringValue())
            .put("binary", value.binaryValue() == null ? null : value.binaryValue().asByteArray()));
    new TreeMap<>(system).forEach(json.putObject("system")::put);
    return Bytes.of(json.toString());
  }

  /// A system attribute, or nothing.
  String said(String name) {
    return system.getOrDefault(name, "");
  }

  /// One of its own attributes that is text, or nothing.
  String text(String name) {
    MessageAttributeValue value = attributes.get(name);
    return value == null ? "" : requireNonNullElse(value.stringValue(), "");
  }

  /// The id of the letter that it was sent or put back as, or nothing.
  String earlier() {
    return text(REVIVED).isEmpty() ? text(SOURCE).replaceFirst("(?s) .*", "") : text(REVIVED);
  }

  /// The queue that it came from before it was put back, or nothing.
  String notedSource() {
    return Words.clipped(text(SOURCE).substring(text(SOURCE).indexOf(' ') + 1), 80);
  }

  String group() {
    return said("MessageGroupId");
  }

  /// The name of the queue that SQS moved it from, or nothing.
  String movedFrom() {
    return SqsAccount.nameIn(said("DeadLetterQueueSourceArn"));
  }

  /// From when retention counts. A move to a dead-letter queue resets it only for a FIFO queue.
  long sentAt() {
    String millis = said("SentTimestamp");
    return millis.isEmpty() ? 0 : Long.parseLong(millis);
  }

  /// As SQS counts it against a queue's limit.
  long size() {
    return body.getBytes(UTF_8).length
        + attributes.entrySet().stream()
            .mapToLong(one ->
                one.getKey().length()
                    + one.getValue().dataType().getBytes(UTF_8).length
                    + bytes(one.getValue()).size())
            .sum();
  }

  static Bytes bytes(MessageAttributeValue value) {
    return value.binaryValue() == null
        ? Bytes.of(requireNonNullElse(value.stringValue(), ""))
        : Bytes.own(value.binaryValue().asByteArray());
  }

  /// What it bears in every life.
  String mark() {
    return Bytes.of(body).digest().hex().substring(0, 24);
  }

  /// As it is to be sent: with this body, and with one note of Nixie's if there is room for that.
  Parcel toSend(String newBody, String note, String value, long maxBytes) {
    var own = new TreeMap<>(attributes);
    own.keySet().removeAll(List.of(REVIVED, SOURCE));
    var noted = new TreeMap<>(own);
    noted.put(note, MessageAttributeValue.builder().dataType("String").stringValue(value).build());
    var copy = new Parcel(id, newBody, noted, system);
    return noted.size() <= 10 && copy.size() <= maxBytes
        ? copy
        : new Parcel(id, newBody, own, system);
  }
}
