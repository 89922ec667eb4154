package dev.nixie.source.kafka;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Check;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/// Makes letters of a topic's records.
final class Letters {
  private static final int MAX_KEY = 200;

  private final Cluster cluster;
  private final TopicSpec spec;
  private final Router router;

  Letters(Cluster cluster, TopicSpec spec) {
    this.cluster = cluster;
    this.spec = spec;
    this.router = new Router(cluster, spec);
  }

  /// A record never changes, so all have the same version.
  Letter brief(ConsumerRecord<byte[], byte[]> raw) {
    var record = spec.convention().opened(raw);
    return new Letter(
        Position.of(record).toString(), "", facts(record, spec.convention().death(record)), null);
  }

  /// With its payload and headers, for a search.
  Letter searchable(ConsumerRecord<byte[], byte[]> raw) {
    var record = spec.convention().opened(raw);
    return whole(
        record,
        record,
        spec.convention().death(record),
        List.of(),
        new Envelope(null, headers(record), "", -1, List.of(), () -> ""));
  }

  /// With all that it takes to judge and send them.
  List<Letter> routed(List<ConsumerRecord<byte[], byte[]>> records) {
    IntFunction<List<Check>> more = spec.convention().checks(records);
    List<ConsumerRecord<byte[], byte[]>> opened =
        records.stream().map(spec.convention()::opened).toList();
    List<Death> deaths = opened.stream().map(spec.convention()::death).toList();
    var originals = new Originals(cluster);
    List<Router.Route> routes = deaths.stream().map(death -> router.route(death.topic())).toList();
    int[] partitions = new int[opened.size()];
    for (int i = 0; i < partitions.length; i++) {
      Death death = deaths.get(i);
      Topic topic = routes.get(i).topic();
      partitions[i] = topic == null ? -1 : Router.partition(topic, death, opened.get(i));
      if (topic != null && death.referenceOnly()) {
        originals.expect(topic, new Position(partitions[i], death.offset()));
      }
    }
    return IntStream.range(0, partitions.length)
        .mapToObj(i ->
            routed(
                opened.get(i),
                deaths.get(i),
                routes.get(i),
                partitions[i],
                more.apply(i),
                originals))
        .toList();
  }

  private Letter routed(
      ConsumerRecord<byte[], byte[]> record,
      Death death,
      Router.Route route,
      int partition,
      List<Check> more,
      Originals originals) {
    var checks = new ArrayList<>(more);
    checks.addAll(route.checks());
    Topic topic = route.topic();
    ConsumerRecord<byte[], byte[]> content = record;
    var headers = new ArrayList<>(headers(record));
    if (topic != null && partition < 0) {
      checks.add(
          Check.refusingSends(
              "It came from partition %d, which %s does not have."
                  .formatted(death.partition(), topic.name())));
    } else if (topic != null && death.referenceOnly()) {
      content = original(originals, topic, new Position(partition, death.offset()), record, checks);
      headers.addAll(content.equals(record) ? List.of() : headers(content));
    }
    var envelope =
        new Envelope(
            Bytes.orNull(content.key()),
            headers,
            topic == null || partition < 0 ? "" : topic.name(),
            partition,
            route.readers(),
            Provenance.markOf(content));
    return whole(record, content, death, checks, envelope);
  }

  /// The record at its origin, or else the dead one, with what that means.
  private static ConsumerRecord<byte[], byte[]> original(
      Originals originals,
      Topic topic,
      Position at,
      ConsumerRecord<byte[], byte[]> dead,
      List<Check> checks) {
    boolean copied = dead.key() != null || dead.value() != null;
    String why = "The original is no longer in " + topic.name() + ".";
    try {
      ConsumerRecord<byte[], byte[]> found = originals.get(topic, at);
      if (found != null && (!copied || Arrays.equals(found.value(), dead.value()))) {
        return found;
      }
    } catch (Problem e) {
      why = "The original cannot be read. " + Problem.describe(e);
    }
    checks.add(
        copied
            ? Check.warningOfSends(why + " Its headers, which were not copied, will be missing.")
            : Check.refusingSends(why + " The dead letter holds no copy of it."));
    return dead;
  }

  private Letter whole(
      ConsumerRecord<byte[], byte[]> record,
      ConsumerRecord<byte[], byte[]> content,
      Death death,
      List<Check> checks,
      Envelope envelope) {
    var contents =
        new Letter.Contents(
            Bytes.orNull(content.value()),
            spec.convention().error(record),
            checks,
            false,
            envelope,
            Map.of());
    return new Letter(Position.of(record).toString(), "", facts(record, death), contents);
  }

  private List<Header> headers(ConsumerRecord<byte[], byte[]> record) {
    var headers = new ArrayList<Header>();
    for (org.apache.kafka.common.header.Header one : record.headers().toArray()) {
      Header header = spec.convention().header(one.key(), Bytes.orNull(one.value()));
      headers.add(
          one instanceof Embedded.Entry entry
              ? new Header(one.key(), entry.json(), Header.Reading.EMBEDDED, header.failure())
              : header);
    }
    return headers;
  }

  private Facts facts(ConsumerRecord<byte[], byte[]> record, Death death) {
    return new Facts(
        record.key() == null ? "" : Words.clipped(Bytes.own(record.key()).textOrHex(), MAX_KEY),
        death.reason(),
        death.attempts(),
        record.timestamp() < 0 ? null : Instant.ofEpochMilli(record.timestamp()),
        death.topic(),
        death.consumer(),
        spec.rules().amountIn(Bytes.orNull(record.value())));
  }
}
