package dev.nixie.source.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Bytes;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// The one header that a revive adds, and the mark by which a copy is known without it.
final class Provenance {
  /// Its value is `TOPIC_ID/PARTITION:OFFSET/MARK` of the dead letter.
  static final String HEADER = "nixie-revived";

  private static final int MARK_BYTES = 12;

  private Provenance() {}

  /// A digest of key and value, in which null is not empty.
  static String mark(byte @Nullable [] key, byte @Nullable [] value) {
    MessageDigest digest = Bytes.sha256();
    add(digest, key);
    add(digest, value);
    return HexFormat.of().formatHex(digest.digest(), 0, MARK_BYTES);
  }

  private static void add(MessageDigest digest, byte @Nullable [] part) {
    digest.update(
        ByteBuffer.allocate(Integer.BYTES).putInt(part == null ? -1 : part.length).array());
    if (part != null) {
      digest.update(part);
    }
  }

  static String value(String topicId, String id, String mark) {
    return topicId + "/" + id + "/" + mark;
  }

  /// Its value on this record, or nothing.
  static String on(ConsumerRecord<byte[], byte[]> record) {
    org.apache.kafka.common.header.Header header = record.headers().lastHeader(HEADER);
    return header == null || header.value() == null ? "" : new String(header.value(), UTF_8);
  }

  /// The mark that the record had when it was revived, if it was. It keeps none of its headers in
  /// memory.
  static Supplier<String> markOf(ConsumerRecord<byte[], byte[]> record) {
    String header = on(record);
    String said = header.substring(header.lastIndexOf('/') + 1);
    byte[] key = record.key();
    byte[] value = record.value();
    return said.length() == 2 * MARK_BYTES && said.chars().allMatch(HexFormat::isHexDigit)
        ? () -> said
        : () -> mark(key, value);
  }
}
