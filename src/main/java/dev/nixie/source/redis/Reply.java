package dev.nixie.source.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.exceptions.JedisDataException;

/// A reply as the protocol gives it. Jedis's own types for a stream keep its fields in a map of
/// text, which loses their order, a repeated name and any bytes that are not UTF-8.
record Reply(@Nullable Object value) {
  Optional<JedisDataException> error() {
    return value instanceof JedisDataException error ? Optional.of(error) : Optional.empty();
  }

  List<Reply> list() {
    return value instanceof List<?> items ? items.stream().map(Reply::new).toList() : List.of();
  }

  String text() {
    return value instanceof byte[] bytes ? new String(bytes, UTF_8) : "";
  }

  /// Negative where there is none.
  long number() {
    return value instanceof Long number ? number : -1;
  }

  /// In a list of names and values.
  Reply named(String name) {
    List<Reply> items = list();
    for (int at = 0; at + 1 < items.size(); at += 2) {
      if (items.get(at).text().equals(name)) {
        return items.get(at + 1);
      }
    }
    return new Reply(null);
  }
}
