package dev.nixie.source.redis;

import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/// What a profile says about a source of streams.
///
/// @param targets globs for the streams that a revive may go to; empty to go by the entries
/// @param broadcasts globs for the streams of which every subscriber gets each entry
/// @param maxLength at about which its service trims a dead-letter stream; 0 where it does not
/// @param liveWithin how lately a live reader has asked for entries; null where readers cannot be
///   seen
/// @param noRecipient what to call the recipient of an entry that names none
record StreamSpec(
    Layout layout,
    List<String> targets,
    List<String> broadcasts,
    int maxLength,
    @Nullable Duration liveWithin,
    String noRecipient,
    PayloadRules rules) {
  static StreamSpec read(Setting source, PayloadRules rules) {
    return new StreamSpec(
        new Layout(source.get("fields")),
        texts(source.get("target")),
        texts(source.get("broadcast")),
        source.get("max-length").isPresent() ? source.get("max-length").count(1) : 0,
        source.get("reader-idle").span().orElse(null),
        source.get("no-recipient").text(""),
        rules);
  }

  static boolean matches(List<String> globs, String key) {
    return globs.stream().anyMatch(glob -> FilenameUtils.wildcardMatch(key, glob));
  }

  private static List<String> texts(Setting list) {
    return list.list().stream().map(Setting::text).toList();
  }
}
