package dev.nixie.source.kafka;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Bus;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;

class RevivePropertiesTest {
  private record Message(byte[] key, byte[] value, int partition, List<Header> headers) {
    String spelled() {
      return Stream.concat(
              Stream.of(Arrays.toString(key), Arrays.toString(value), "" + partition),
              headers.stream().map(one -> one.key() + "=" + Arrays.toString(one.value())))
          .collect(joining(" "));
    }
  }

  @Provide
  Arbitrary<List<Message>> messages() {
    Arbitrary<byte[]> bytes = Arbitraries.bytes().array(byte[].class).ofMaxSize(60).injectNull(0.2);
    Arbitrary<String> names =
        Arbitraries.oneOf(
            Arbitraries.of("a", "", "x-trace", "kafka_key"),
            Arbitraries.strings().withCharRange('\0', '\u0400').ofMaxLength(8));
    Arbitrary<Header> header = Combinators.combine(names, bytes).as(RecordHeader::new);
    return Combinators.combine(
            bytes, bytes, Arbitraries.integers().between(0, 2), header.list().ofMaxSize(5))
        .as(Message::new)
        .list()
        .ofSize(150);
  }

  @Property(
      seed = "20270103",
      tries = 3,
      shrinking = ShrinkingMode.OFF,
      edgeCases = EdgeCasesMode.NONE)
  void anyRecordSurvivesARevive(@ForAll("messages") List<Message> messages) throws Exception {
    var bus = new Bus();
    try {
      bus.create(bus.origin, 3);
      for (Message one : messages) {
        bus.dead(
            one.key(),
            one.value(),
            Bus.spring(
                bus.origin, one.partition(), Bus.TIMEOUT, one.headers().toArray(Header[]::new)));
      }

      bus.cli("revive", "--all", "--all-at-once", "--yes").succeeded();

      Stream<Message> arrived =
          bus.read(bus.origin).stream()
              .map(record ->
                  new Message(
                      record.key(),
                      record.value(),
                      record.partition(),
                      List.of(record.headers().remove("nixie-revived").toArray())));
      assertThat(byPartition(arrived)).isEqualTo(byPartition(messages.stream()));
      assertThat(bus.cli("list", "--json").out()).isEmpty();
      bus.cli("audit", "verify").succeeded();
    } finally {
      bus.afterEach(null);
    }
  }

  private static Map<Integer, List<String>> byPartition(Stream<Message> messages) {
    return messages.collect(groupingBy(Message::partition, mapping(Message::spelled, toList())));
  }
}
