package dev.nixie.source.redis;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.CRC32C;

/// One entry of a stream.
///
/// @param fields names and values in turn, in their order
record StreamEntry(String id, List<byte[]> fields) {

  @SuppressWarnings("unchecked") // The protocol gives each field as bytes.
  static StreamEntry of(Reply reply) {
    List<?> parts = (List<?>) requireNonNull(reply.value());
    return new StreamEntry(new Reply(parts.getFirst()).text(), (List<byte[]>) parts.getLast());
  }

  static StreamEntry unsealed(String id, Bytes kept) {
    try {
      return new StreamEntry(id, List.of(Sealing.JSON.readValue(kept.toArray(), byte[][].class)));
    } catch (IOException e) {
      throw new Problem("The log's copy of " + id + " is not a stream entry.", e);
    }
  }

  /// A JSON array of its fields, in Base64.
  Bytes sealed() {
    try {
      return Bytes.own(Sealing.JSON.writeValueAsBytes(fields));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  int size() {
    return fields.stream().mapToInt(field -> field.length).sum();
  }

  /// An entry never changes. This tells it from one with its id on another server.
  String checksum() {
    var crc = new CRC32C();
    for (byte[] field : fields) {
      crc.update(field, 0, field.length);
    }
    return Long.toHexString(crc.getValue());
  }

  String digest() {
    return sealed().digest().hex().substring(0, 24);
  }

  /// Made on first use, which a look at the stream never comes to.
  private static final class Sealing {
    static final JsonMapper JSON = new JsonMapper();
  }
}
