package dev.nixie.source.kafka;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Errors;
import dev.nixie.letter.Header;
import dev.nixie.letter.RecentTexts;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// Reads a death from a record's headers, in whichever [Dialect] they are.
public final class HeaderConvention implements Convention {
  private static final int MAX_NAME = 300;
  private static final int MAX_VERDICTS = 1_000;

  private record Meaning(String name, Dialect dialect, Dialect.Field field, boolean firstWins) {}

  /// The headers of one record that count.
  private static final class Said {
    private final Map<Dialect.Field, org.apache.kafka.common.header.Header> headers =
        new EnumMap<>(Dialect.Field.class);
    private @Nullable Dialect dialect;

    String text(Dialect.Field field) {
      byte[] value = value(field);
      return value == null ? "" : RecentTexts.of(value);
    }

    String name(Dialect.Field field) {
      return Words.clipped(text(field), MAX_NAME);
    }

    /// Negative where there is none.
    long number(Dialect.Field field) {
      byte[] value = value(field);
      if (value == null || value.length == 0 || dialect == null) {
        return -1;
      } else if (!dialect.binary() || headers.get(field) instanceof Embedded.Entry) {
        return Words.wholeNumber(text(field).strip());
      }
      long number = 0;
      for (byte b : value) {
        number = number << 8 | (b & 0xff);
      }
      return value.length > Long.BYTES || value[0] < 0 ? -1 : number;
    }

    /// The client copies a value only when it is first asked for, and a trace seldom is.
    private byte @Nullable [] value(Dialect.Field field) {
      var header = headers.get(field);
      return header == null ? null : header.value();
    }
  }

  private final Map<String, Meaning> meanings = new HashMap<>();
  private final List<String> dropped = new ArrayList<>(List.of(Provenance.HEADER));
  private final Dialect own;
  private final Map<String, Boolean> verdicts = new ConcurrentHashMap<>();

  /// @param headers a profile's names for its own headers, which win over any others
  public HeaderConvention(Setting headers) {
    own = Dialect.of(headers);
    for (Dialect dialect : Stream.concat(Dialect.KNOWN.stream(), Stream.of(own)).toList()) {
      dialect
          .fields()
          .forEach((name, field) ->
              meanings.put(
                  name, new Meaning(name, dialect, field, dialect.firstWins().test(name))));
      dropped.addAll(dialect.dropped());
    }
  }

  @Override
  public ConsumerRecord<byte[], byte[]> opened(ConsumerRecord<byte[], byte[]> record) {
    return Embedded.opened(record);
  }

  @Override
  public Death death(ConsumerRecord<byte[], byte[]> record) {
    Said said = read(record);
    long attempts =
        Math.max(said.number(Dialect.Field.ATTEMPTS), said.number(Dialect.Field.NEXT_ATTEMPT) - 1);
    String code = said.name(Dialect.Field.REASON);
    return new Death(
        said.name(Dialect.Field.TOPIC),
        Math.clamp(said.number(Dialect.Field.PARTITION), -1, Integer.MAX_VALUE),
        said.number(Dialect.Field.OFFSET),
        said.name(Dialect.Field.CONSUMER),
        code.isBlank() ? Causes.reason(said::text) : Errors.normalised(code),
        Math.clamp(attempts, 0, Integer.MAX_VALUE),
        isSame(said.dialect, Dialect.SHARE_GROUP));
  }

  @Override
  public String error(ConsumerRecord<byte[], byte[]> record) {
    Said said = read(record);
    return Words.dotted(said.text(Dialect.Field.ERROR), said.text(Dialect.Field.CAUSE_ERROR));
  }

  @Override
  public Header header(String name, @Nullable Bytes value) {
    Meaning meaning = meanings.get(name);
    if (meaning == null) {
      return new Header(name, value, Header.Reading.TEXT, isDropped(name));
    }
    Header.Reading reading =
        switch (meaning.field()) {
          case PARTITION, OFFSET, ATTEMPTS, NEXT_ATTEMPT -> Header.Reading.NUMBER;
          case TIME -> Header.Reading.TIME;
          default -> Header.Reading.TEXT;
        };
    return new Header(
        meaning.name(), value, meaning.dialect().binary() ? reading : Header.Reading.TEXT, true);
  }

  @Override
  public boolean takesHeaders() {
    return true;
  }

  /// Names repeat, and matching one against every glob is slow.
  private boolean isDropped(String name) {
    if (verdicts.size() > MAX_VERDICTS) {
      verdicts.clear();
    }
    return verdicts.computeIfAbsent(
        name, _ -> dropped.stream().anyMatch(glob -> FilenameUtils.wildcardMatch(name, glob)));
  }

  /// A record that has died in two frameworks counts as the one whose headers come last.
  private Said read(ConsumerRecord<byte[], byte[]> record) {
    var said = new Said();
    for (org.apache.kafka.common.header.Header header : record.headers().toArray()) {
      Meaning meaning = meanings.get(header.key());
      if (meaning == null || (isSame(said.dialect, own) && !isSame(meaning.dialect(), own))) {
        continue;
      } else if (!isSame(said.dialect, meaning.dialect())) {
        said.dialect = meaning.dialect();
        said.headers.clear();
      }
      if (!meaning.firstWins() || !said.headers.containsKey(meaning.field())) {
        said.headers.put(meaning.field(), header);
      }
    }
    return said;
  }

  @SuppressWarnings(
      "ReferenceEquality") // Each dialect exists once, and comparing its tables is slow.
  private static boolean isSame(@Nullable Dialect one, Dialect other) {
    return one == other;
  }
}
