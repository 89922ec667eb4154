package dev.nixie.source.redis;

import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import dev.nixie.source.Source;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/// Finds the streams that one entry of a profile stands for, and gives the same source for each.
public final class Streams {
  /// The keys that such an entry may have, beside those of every source.
  public static final List<String> KEYS =
      List.of(
          "stream",
          "prefix",
          "fields",
          "target",
          "broadcast",
          "max-length",
          "reader-idle",
          "no-recipient");

  static final String SUFFIX = ":dlq";

  /// Walking the keyspace rests this many times as long as it took.
  private static final int REST = 100;

  private final RedisServer server;
  private final StreamSpec spec;
  private final String only;
  private final String prefix;
  private final SortedMap<String, Source> byName = new TreeMap<>();
  private Instant due = Instant.EPOCH;

  public Streams(RedisServer server, Setting source, PayloadRules rules) {
    this.server = server;
    this.spec = StreamSpec.read(source, rules);
    this.prefix = source.get("prefix").text("");
    this.only = prefix.isEmpty() ? source.get("stream").text() : source.get("stream").text("");
  }

  /// By the part of its key that tells each from the others; that is empty where one is named.
  public synchronized SortedMap<String, Source> find() {
    Instant began = Instant.now();
    if (!only.isEmpty()) {
      byName.computeIfAbsent("", _ -> new StreamSource(new RedisStream(server, only), spec));
    } else if (began.isAfter(due)) {
      for (String key :
          server.streams(prefix.replaceAll("[*?\\[\\]\\\\]", "\\\\$0") + ":*" + SUFFIX)) {
        String name = key.substring(prefix.length() + 1, key.length() - SUFFIX.length());
        byName.computeIfAbsent(
            name.isEmpty() ? key : name, _ -> new StreamSource(new RedisStream(server, key), spec));
      }
      due = began.plus(Duration.between(began, Instant.now()).multipliedBy(REST));
    }
    return new TreeMap<>(byName);
  }
}
