package dev.nixie.source.redis;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Watches one stream for entries that bear certain signs. It reads each stretch once, unless a new
/// sign is to be sought further back.
final class StreamLookout {
  /// Entries with this sign, after `from`.
  record Sought(String sign, EntryId from) {}

  private final RedisStream stream;
  private final Function<StreamEntry, String> signOf;
  private final Map<String, EntryId> since = new HashMap<>();
  private final Map<String, NavigableSet<EntryId>> found = new HashMap<>();
  private @Nullable EntryId readTo;

  StreamLookout(RedisStream stream, Function<StreamEntry, String> signOf) {
    this.stream = stream;
    this.signOf = signOf;
  }

  /// What has been found for each, oldest first.
  synchronized Map<Sought, List<EntryId>> look(List<Sought> wanted) {
    for (Sought one : wanted) {
      EntryId known = since.get(one.sign());
      if (known == null || one.from().isBefore(known)) {
        since.put(one.sign(), one.from());
        readTo = readTo == null || one.from().isBefore(readTo) ? one.from() : readTo;
      }
    }
    var answer = new HashMap<Sought, List<EntryId>>();
    if (readTo != null && !wanted.isEmpty()) {
      stream.read(readTo, this::sight);
      wanted.forEach(one ->
          answer.put(
              one,
              List.copyOf(
                  found
                      .getOrDefault(one.sign(), Collections.emptyNavigableSet())
                      .tailSet(one.from(), false))));
    }
    return answer;
  }

  private boolean sight(StreamEntry entry) {
    String sign = signOf.apply(entry);
    EntryId id = EntryId.of(entry.id());
    if (since.containsKey(sign)) {
      found.computeIfAbsent(sign, _ -> new TreeSet<>()).add(id);
    }
    readTo = id;
    return true;
  }
}
