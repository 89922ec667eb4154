package dev.nixie.triage;

import dev.nixie.settings.Setting;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// How a source's service likes to be fed, as its profile says.
///
/// @param outstanding how many letters may be sent with no outcome yet, until the service proves
///   quick
/// @param timeToDie how long a revived letter can take to die again; null where that is not known
/// @param threshold how many transient letters wake an autopilot, which then revives `limit` at
///   most
/// @param tenant what `--by tenant` means
/// @param keyPrefix people may give a key with this before it, or without
public record Policy(
    int outstanding,
    @Nullable Duration timeToDie,
    int threshold,
    int limit,
    Duration cooldown,
    String tenant,
    String keyPrefix,
    Links links) {
  /// With other settings for its autopilot.
  public Policy piloted(int from, int most, Duration rest) {
    return new Policy(outstanding, timeToDie, from, most, rest, tenant, keyPrefix, links);
  }

  public static Policy read(Setting source) {
    Setting pilot = source.get("autopilot").only("threshold", "limit", "cooldown");
    return new Policy(
        source.get("pace").only("outstanding").get("outstanding").count(50),
        source.get("time-to-die").span().orElse(null),
        pilot.get("threshold").count(1),
        pilot.get("limit").count(10),
        pilot.get("cooldown").span().orElse(Duration.ofMinutes(1)),
        source.get("tenant").text("/tenantId"),
        source.get("key-prefix").text(""),
        new Links(source.get("links")));
  }
}
