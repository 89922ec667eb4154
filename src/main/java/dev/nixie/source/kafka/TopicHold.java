package dev.nixie.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/// Records found by id. A revive sends a copy; a close changes nothing here.
final class TopicHold implements Hold {
  private final Cluster cluster;
  private final TopicSpec spec;
  private final String topicId;
  private final Supplier<Topic> topic;
  private final List<Position> positions;
  private final Letters letters;
  private final Map<String, Ticket> tickets = new HashMap<>();
  private @Nullable Picker picker;

  /// @param topic fails once the topic is no longer the source's
  TopicHold(
      Cluster cluster,
      TopicSpec spec,
      String topicId,
      Supplier<Topic> topic,
      Collection<String> ids) {
    this.cluster = cluster;
    this.spec = spec;
    this.topicId = topicId;
    this.topic = topic;
    this.positions = ids.stream().map(Position::parse).filter(Objects::nonNull).toList();
    this.letters = new Letters(cluster, spec);
  }

  @Override
  public List<Letter> next() {
    if (positions.isEmpty()) {
      return List.of();
    } else if (picker == null) {
      picker = new Picker(cluster, topic.get(), positions);
    }
    List<ConsumerRecord<byte[], byte[]>> records = picker.next();
    if (!records.isEmpty()) {
      // Reading goes by name, so these could be the records of a new topic.
      requireNonNull(topic.get());
    }
    return letters.routed(records);
  }

  @Override
  public List<Result.Done> prepare(Action action, List<Change> changes) {
    Offsets deadEnds = cluster.writtenEnds(topic.get());
    var destinations = new HashMap<String, Topic>();
    var ends = new HashMap<String, Offsets>();
    for (String name :
        changes.stream().map(change -> change.letter().envelope().destination()).collect(toSet())) {
      Topic destination = cluster.topic(name);
      if (destination == null) {
        throw new Problem(name + " has just been deleted.");
      }
      destinations.put(name, destination);
      ends.put(name, cluster.writtenEnds(destination));
    }
    cluster.sender().prepare(destinations.keySet());
    var prepared = new ArrayList<Result.Done>();
    for (Change change : changes) {
      Letter letter = sent(change);
      Envelope envelope = letter.envelope();
      String name = envelope.destination();
      var from =
          new Position(
              envelope.partition(), requireNonNull(ends.get(name)).get(envelope.partition()));
      String mark = Provenance.mark(array(envelope.key()), Embedded.value(letter));
      var ticket =
          new Ticket(
              name, requireNonNull(destinations.get(name)).id(), from, false, mark, deadEnds);
      tickets.put(letter.id(), ticket);
      prepared.add(new Result.Done(letter, mark, "To " + name + ".", ticket.toString()));
    }
    return prepared;
  }

  @Override
  public List<Result> apply(Action action, List<Change> changes) {
    if (!action.sends()) {
      return Hold.unchanged(changes, "");
    }

    List<Letter> going = changes.stream().map(this::sent).toList();
    List<Sender.Delivery> deliveries =
        cluster.sender().send(going.stream().map(letter -> copy(letter)).toList());
    return IntStream.range(0, going.size())
        .mapToObj(i -> result(going.get(i), deliveries.get(i)))
        .toList();
  }

  private Result result(Letter letter, Sender.Delivery delivery) {
    if (delivery.offset() < 0) {
      return delivery.rejected()
          ? new Result.Refused(letter.id(), delivery.why())
          : new Result.Unsure(letter.id(), delivery.why());
    }
    Ticket ticket = ticket(letter).arrivedAt(delivery.offset());
    return new Result.Done(
        letter, ticket.mark(), "Sent to " + ticket.place() + ".", ticket.toString());
  }

  /// With a new timestamp: the old one could have retention delete the copy on arrival.
  private ProducerRecord<byte[], byte[]> copy(Letter letter) {
    Envelope envelope = letter.envelope();
    var record =
        new ProducerRecord<byte[], byte[]>(
            envelope.destination(),
            envelope.partition(),
            array(envelope.key()),
            Embedded.value(letter));
    for (Header header : envelope.headers()) {
      if (!header.failure() && header.reading() != Header.Reading.EMBEDDED) {
        record.headers().add(header.name(), array(header.value()));
      }
    }
    if (spec.convention().takesHeaders()) {
      record
          .headers()
          .add(
              Provenance.HEADER,
              Provenance.value(topicId, letter.id(), ticket(letter).mark()).getBytes(UTF_8));
    }
    return record;
  }

  private Ticket ticket(Letter letter) {
    return requireNonNull(
        tickets.get(letter.id()), "A letter is sent only after its intent was prepared");
  }

  private Letter sent(Change change) {
    return change.sent(spec.rules()::amountIn);
  }

  private static byte @Nullable [] array(@Nullable Bytes bytes) {
    return bytes == null ? null : bytes.toArray();
  }
}
