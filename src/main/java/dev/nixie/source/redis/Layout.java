package dev.nixie.source.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Bytes;
import dev.nixie.letter.Header;
import dev.nixie.letter.RecentTexts;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/// Which field of an entry says what, as a profile's `fields` has it.
final class Layout {
  /// What a field can say. Those from `REASON` on describe the failure, and a revive drops them.
  enum Part {
    PAYLOAD,
    KEY,
    KIND,
    RECIPIENT,
    REASON,
    SOURCE,
    SOURCE_ID,
    ATTEMPTS,
    TIME
  }

  @SuppressWarnings("ArrayRecordComponent") // It is never compared or handed out.
  private record Named(byte[] name, @Nullable Part part) {}

  private static final Set<Part> FAILURE = EnumSet.range(Part.REASON, Part.TIME);

  private final Map<String, Part> parts = new HashMap<>();
  private final List<String> dropped;

  /// By its place, the last field seen. Entries mostly have the same fields in the same order.
  private final @Nullable Named[] recent = new Named[32];

  Layout(Setting fields) {
    fields.only(
        Stream.concat(Stream.of(Part.values()).map(Words::name), Stream.of("drop"))
            .toArray(String[]::new));
    for (Part part : Part.values()) {
      fields.get(Words.name(part)).list().forEach(name -> parts.put(name.text(), part));
    }
    if (parts.containsValue(Part.SOURCE_ID) && !parts.containsValue(Part.KEY)) {
      throw fields
          .get("source-id")
          .problem("name the `key` field too, which holds the message's own id.");
    }
    dropped = fields.get("drop").list().stream().map(Setting::text).toList();
  }

  /// Of a name that comes twice, the last counts.
  Map<Part, byte[]> read(StreamEntry entry) {
    var said = new EnumMap<Part, byte[]>(Part.class);
    List<byte[]> fields = entry.fields();
    for (int at = 0; at < fields.size(); at += 2) {
      Part part = partNamed(fields.get(at), at / 2 % recent.length);
      if (part != null) {
        said.put(part, fields.get(at + 1));
      }
    }
    return said;
  }

  private @Nullable Part partNamed(byte[] name, int place) {
    Named known = recent[place];
    if (known == null || !Arrays.equals(known.name(), name)) {
      known = new Named(name, parts.get(new String(name, UTF_8)));
      recent[place] = known;
    }
    return known.part();
  }

  static String text(Map<Part, byte[]> said, Part part) {
    byte[] value = said.get(part);
    return value == null ? "" : new String(value, UTF_8);
  }

  /// Every field but the payload.
  List<Header> headers(StreamEntry entry) {
    var headers = new ArrayList<Header>();
    List<byte[]> fields = entry.fields();
    for (int at = 0; at < fields.size(); at += 2) {
      String name = RecentTexts.of(fields.get(at));
      if (parts.get(name) != Part.PAYLOAD) {
        headers.add(
            new Header(name, Bytes.own(fields.get(at + 1)), Header.Reading.TEXT, isFailure(name)));
      }
    }
    return headers;
  }

  /// The fields that a revive adds to the source stream.
  ///
  /// @param payload in place of its own
  List<byte[]> revived(StreamEntry entry, @Nullable Bytes payload) {
    var kept = new ArrayList<byte[]>();
    List<byte[]> fields = entry.fields();
    for (int at = 0; at < fields.size(); at += 2) {
      String name = RecentTexts.of(fields.get(at));
      if (!isFailure(name)) {
        kept.add(fields.get(at));
        kept.add(
            payload != null && parts.get(name) == Part.PAYLOAD
                ? payload.toArray()
                : fields.get(at + 1));
      }
    }
    return kept;
  }

  /// What the message bears in every life: its own id, or else its bytes.
  String mark(StreamEntry entry) {
    byte[] key = read(entry).get(Part.KEY);
    return new StreamEntry("", key == null || key.length == 0 ? revived(entry, null) : List.of(key))
        .digest();
  }

  private boolean isFailure(String name) {
    return FAILURE.contains(parts.get(name))
        || dropped.stream().anyMatch(glob -> FilenameUtils.wildcardMatch(name, glob));
  }
}
