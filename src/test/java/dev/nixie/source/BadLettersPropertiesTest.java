package dev.nixie.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Errors;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.payload.PayloadText;
import dev.nixie.settings.Yaml;
import dev.nixie.source.kafka.HeaderConvention;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/// One bad letter must never stop a scan, a batch or the window. Each input is a good one with some
/// bytes overwritten, or cut short.
class BadLettersPropertiesTest {
  private static final List<String> NAMES =
      List.of(
          "kafka_dlt-original-topic",
          "kafka_dlt-original-partition",
          "kafka_dlt-original-timestamp",
          "kafka_dlt-exception-fqcn",
          "kafka_dlt-exception-stacktrace",
          "retry_topic-attempts",
          "x-original-offset",
          "x-exception-message",
          "__connect.errors.partition",
          "dead-letter-reason",
          "__dlq.errors.delivery.count",
          "nixie-revived");

  private static final List<byte[]> GOOD =
      Stream.of(
              "{\"type\": \"a\", \"amount\": \"CREDIT:1.00\", \"n\": [1, {\"card\": \"4242424242424242\"}]}",
              "\bª\u0001\u0012\u0005\n\u0003abc\u001d\0\0\0\0",
              "\u0002x\u0004\u000fÚ\u0002\u0002\u0002\0",
              "\0\0\0\0\u0007\u0002x",
              "ÿ\u0001\u0010x-original-topic\0\0\0\u0003\"a\"{}",
              "java.lang.RuntimeException: a.b.TimeoutException: 'x' 17\nCaused by: Error",
              "\u007fÿÿÿÿÿÿÿ",
              "2027-01-02T03:00:00.123Z")
          .map(text -> text.getBytes(ISO_8859_1))
          .toList();

  @Provide
  Arbitrary<byte[]> damaged() {
    return Combinators.combine(Arbitraries.of(GOOD), Arbitraries.longs())
        .as((good, seed) -> {
          var random = new Random(seed);
          byte[] bytes =
              Arrays.copyOf(
                  good, random.nextInt(4) == 0 ? random.nextInt(good.length + 8) : good.length);
          for (int left = bytes.length == 0 ? 0 : random.nextInt(4); left > 0; left--) {
            bytes[random.nextInt(bytes.length)] =
                (byte) (random.nextBoolean() ? random.nextInt(256) : 0xff);
          }
          return bytes;
        });
  }

  @Property(seed = "1", tries = 3_000, edgeCases = EdgeCasesMode.NONE)
  void anyHeadersAreReadAndShown(
      @ForAll @Size(max = 6) List<@From("damaged") byte[]> values,
      @ForAll("damaged") byte[] value,
      @ForAll long seed) {
    var convention = new HeaderConvention(Yaml.parse("", "{}"));
    var random = new Random(seed);
    var raw = new ConsumerRecord<byte[], byte[]>("dlt", 0, 0, null, value);
    values.forEach(one -> raw.headers().add(NAMES.get(random.nextInt(NAMES.size())), one));

    var record = convention.opened(raw);

    assertThat(convention.death(record).reason()).hasSizeLessThanOrEqualTo(160);
    assertThat(convention.error(record)).isNotNull();
    record
        .headers()
        .forEach(one ->
            assertThat(convention.header(one.key(), Bytes.orNull(one.value())).text())
                .isNotEmpty());
  }

  @Property(seed = "2", tries = 3_000, edgeCases = EdgeCasesMode.NONE)
  void anyPayloadIsShownSearchedAndJudged(
      @ForAll("damaged") byte[] bytes, @ForAll boolean withSchema) {
    PayloadRules rules = withSchema ? Rules.AVRO : Rules.PLAIN;
    Bytes payload = Bytes.own(bytes);

    assertThat(PayloadText.format(rules.shown(payload, Mask.USUAL).text()))
        .doesNotContain("\"4242424242424242\"");
    assertThat(
            List.of(rules.searchable(payload), rules.amountIn(payload), rules.violations(payload)))
        .doesNotContainNull();
    assertThat(Errors.reasonIn(payload.text())).hasSizeLessThanOrEqualTo(160);
  }

  private static final class Rules {
    static final PayloadRules PLAIN =
        of("{ amount: { at: /amount }, required: { by: /type, a: [/amount] } }");
    static final PayloadRules AVRO = of("{ schema: '" + schema() + "' }");

    private static PayloadRules of(String yaml) {
      return new PayloadRules(Yaml.parse("rules.yaml", yaml), Map.of(), Mask.USUAL);
    }

    private static Path schema() {
      try {
        Path file = Files.createTempFile("fuzz", ".avsc");
        file.toFile().deleteOnExit();
        return Files.writeString(
            file,
            """
            {"type": "record", "name": "Order", "fields": [{"name": "note", "type": "string"},
              {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 10, "scale": 2}},
              {"name": "parts", "type": {"type": "array", "items": ["null", "long", "Order"]}}]}
            """);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
