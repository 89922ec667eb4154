package dev.nixie.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.payload.Json;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;

/// Spring Cloud Stream's embedded headers, which stand in front of the payload: `ff`, their number,
/// then each name and JSON value behind a length of one and of four bytes.
final class Embedded {
  private static final byte SIGN = (byte) 0xff;
  private static final String ORIGIN = "x-original-topic";

  /// One of them.
  ///
  /// @param json its value, exactly as it was written
  record Entry(String key, Bytes json) implements org.apache.kafka.common.header.Header {
    /// A string without its quotes, or the spelling of anything else.
    @Override
    public byte[] value() {
      Json parsed = Json.parseOrNull(json);
      return parsed == null || parsed.isContainer()
          ? json.toArray()
          : parsed.scalar().getBytes(UTF_8);
    }
  }

  private Embedded() {}

  /// The record with such headers moved out of its value, if they describe a failure. Any other
  /// value may begin with `ff` by chance, and stays whole.
  static ConsumerRecord<byte[], byte[]> opened(ConsumerRecord<byte[], byte[]> record) {
    byte[] value = record.value();
    if (value == null || value.length < 2 || value[0] != SIGN) {
      return record;
    }
    var rest = ByteBuffer.wrap(value).position(2);
    var headers = new RecordHeaders(record.headers().toArray());
    try {
      for (int left = value[1] & 0xff; left > 0; left--) {
        String name = new String(take(rest, rest.get() & 0xff), UTF_8);
        headers.add(new Entry(name, Bytes.own(take(rest, rest.getInt()))));
      }
    } catch (BufferUnderflowException other) {
      return record;
    }
    return !(headers.lastHeader(ORIGIN) instanceof Entry)
        ? record
        : new ConsumerRecord<>(
            record.topic(),
            record.partition(),
            record.offset(),
            record.timestamp(),
            record.timestampType(),
            record.serializedKeySize(),
            record.serializedValueSize(),
            record.key(),
            take(rest, rest.remaining()),
            headers,
            record.leaderEpoch());
  }

  /// The value that a revive sends: the payload, behind the application's own embedded headers.
  static byte @Nullable [] value(Letter letter) {
    Bytes payload = letter.payload();
    var front = new ByteArrayOutputStream(0);
    int count = 0;
    for (Header header : letter.envelope().headers()) {
      if (header.reading() == Header.Reading.EMBEDDED && !header.failure()) {
        byte[] name = header.name().getBytes(UTF_8);
        byte[] json = requireNonNull(header.value()).toArray();
        front.write(name.length);
        front.writeBytes(name);
        front.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(json.length).array());
        front.writeBytes(json);
        count++;
      }
    }
    if (payload == null || count == 0) {
      return payload == null ? null : payload.toArray();
    }
    return ByteBuffer.allocate(2 + front.size() + payload.size())
        .put(SIGN)
        .put((byte) count)
        .put(front.toByteArray())
        .put(payload.toArray())
        .array();
  }

  private static byte[] take(ByteBuffer from, int length) {
    if (length < 0 || length > from.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] taken = new byte[length];
    from.get(taken);
    return taken;
  }
}
