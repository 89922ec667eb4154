package dev.nixie.source.kafka;

import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/// The headers in which one framework describes a failure.
///
/// @param fields by header name
/// @param binary whether numbers are big-endian bytes, and not text
/// @param firstWins the headers that are put before inherited ones of the same name
/// @param dropped globs for its other headers, which a revive leaves out as well
record Dialect(
    Map<String, Field> fields, boolean binary, Predicate<String> firstWins, List<String> dropped) {
  /// What a header can say.
  enum Field {
    TOPIC,
    PARTITION,
    OFFSET,
    TIME,
    CONSUMER,
    /// The class of the exception, which is often a wrapper.
    EXCEPTION,
    CAUSE,
    /// A code that is the reason as it stands.
    REASON,
    ERROR,
    CAUSE_ERROR,
    TRACE,
    ATTEMPTS,
    NEXT_ATTEMPT
  }

  /// Share groups copy no header, and by default neither key nor value.
  static final Dialect SHARE_GROUP =
      new Dialect(
          named(
              List.of("__dlq.errors."),
              "topic=TOPIC partition=PARTITION offset=OFFSET group=CONSUMER message=ERROR delivery.count=ATTEMPTS"),
          false,
          _ -> false,
          List.of("__dlq.errors.*"));

  /// Spring Kafka's recoverer and retry topics, Spring Cloud Stream, Connect, Streams, SmallRye.
  static final List<Dialect> KNOWN =
      List.of(
          spring(),
          new Dialect(
              named(
                  List.of("x-"),
                  "original-topic=TOPIC original-partition=PARTITION original-offset=OFFSET original-timestamp=TIME exception-fqcn=EXCEPTION exception-message=ERROR exception-stacktrace=TRACE"),
              true,
              _ -> false,
              List.of("x-original-timestamp-type")),
          new Dialect(
              named(
                  List.of("__connect.errors."),
                  "topic=TOPIC partition=PARTITION offset=OFFSET connector.name=CONSUMER exception.class.name=EXCEPTION exception.message=ERROR exception.stacktrace=TRACE"),
              false,
              _ -> false,
              List.of("__connect.errors.*")),
          new Dialect(
              named(
                  List.of("__streams.errors."),
                  "topic=TOPIC partition=PARTITION offset=OFFSET exception=EXCEPTION message=ERROR stacktrace=TRACE"),
              false,
              _ -> false,
              List.of("__streams.errors.*")),
          smallRye(),
          SHARE_GROUP);

  /// A profile's own `headers`.
  static Dialect of(Setting headers) {
    List<Field> offered =
        List.of(
            Field.TOPIC,
            Field.PARTITION,
            Field.OFFSET,
            Field.CONSUMER,
            Field.EXCEPTION,
            Field.REASON,
            Field.ERROR,
            Field.TRACE,
            Field.ATTEMPTS);
    headers.only(
        Stream.concat(offered.stream().map(Words::name), Stream.of("binary", "drop"))
            .toArray(String[]::new));
    var fields = new HashMap<String, Field>();
    for (Field field : offered) {
      headers.get(Words.name(field)).list().forEach(name -> fields.put(name.text(), field));
    }
    return new Dialect(
        fields,
        headers.get("binary").flag(),
        _ -> false,
        headers.get("drop").list().stream().map(Setting::text).toList());
  }

  private static Dialect spring() {
    Map<String, Field> fields =
        named(
            List.of("kafka_dlt-", "kafka_"),
            """
            original-topic=TOPIC original-partition=PARTITION original-offset=OFFSET
            original-timestamp=TIME original-consumer-group=CONSUMER
            exception-fqcn=EXCEPTION exception-cause-fqcn=CAUSE exception-message=ERROR exception-stacktrace=TRACE
            key-exception-fqcn=EXCEPTION key-exception-message=ERROR key-exception-stacktrace=TRACE
            """);
    fields.putAll(
        named(
            List.of("retry_topic-"),
            "attempts=NEXT_ATTEMPT original-timestamp=TIME backoff-timestamp=TIME"));
    return new Dialect(
        fields,
        true,
        _ -> false,
        List.of(
            "kafka_dlt-*", "kafka_original-*", "retry_topic-*", "springDeserializerException*"));
  }

  /// Its newest headers come first, so the main topic is in the last of a delayed retry's.
  private static Dialect smallRye() {
    Map<String, Field> fields =
        named(
            List.of("dead-letter-", "delayed-retry-"),
            "topic=TOPIC partition=PARTITION offset=OFFSET exception-class-name=EXCEPTION cause-class-name=CAUSE reason=ERROR cause=CAUSE_ERROR");
    fields.putAll(
        named(
            List.of(""),
            "delayed-retry-count=ATTEMPTS deserialization-failure-reason=ERROR deserialization-failure-cause=CAUSE_ERROR"));
    return new Dialect(
        fields,
        false,
        name -> !name.matches("delayed-retry-(topic|partition|offset)"),
        List.of("delayed-retry-*", "deserialization-failure-*"));
  }

  private static Map<String, Field> named(List<String> prefixes, String pairs) {
    var fields = new HashMap<String, Field>();
    for (String pair : pairs.strip().split("\\s+", -1)) {
      String[] sides = pair.split("=", -1);
      prefixes.forEach(prefix -> fields.put(prefix + sides[0], Field.valueOf(sides[1])));
    }
    return fields;
  }
}
