package dev.nixie.source.redis;

import dev.nixie.letter.Check;
import dev.nixie.letter.Errors;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Decides where an entry may be sent. Its fields are written by whoever can write to the stream,
/// so what they name is checked against the profile and the server. One router serves one hold.
final class StreamRouter {
  private static final int READERS_NAMED = 3;

  /// @param key empty where a check refuses it
  record Route(String key, List<String> readers, List<Check> checks) {
    static Route refused(String why) {
      return new Route("", List.of(), List.of(Check.refusingSends(why)));
    }
  }

  private final RedisStream dead;
  private final StreamSpec spec;
  private final Map<String, Route> routes = new HashMap<>();

  StreamRouter(RedisStream dead, StreamSpec spec) {
    this.dead = dead;
    this.spec = spec;
  }

  /// @param origin as the entry names it; empty where it does not
  Route route(String origin) {
    return routes.computeIfAbsent(origin, this::find);
  }

  private Route find(String origin) {
    List<String> targets = spec.targets();
    String own =
        dead.key().endsWith(Streams.SUFFIX)
            ? dead.key().substring(0, dead.key().length() - Streams.SUFFIX.length())
            : "";
    String usual =
        targets.isEmpty()
            ? own
            : targets.size() == 1 && !targets.getFirst().contains("*") ? targets.getFirst() : "";
    String key = origin.isEmpty() ? usual : origin;
    String would = "It would go to " + Words.clipped(key, 200) + ", ";
    if (key.isEmpty()) {
      return Route.refused(
          "It does not say which stream it came from. Set `target` to one stream for this source in the profile.");
    } else if (key.equals(dead.key()) || Errors.isDeadName(key)) {
      return Route.refused(would + "which is itself a dead-letter stream.");
    } else if (targets.isEmpty()
        ? !own.isEmpty() && !own.equals(key)
        : !StreamSpec.matches(targets, key)) {
      return Route.refused(
          would
              + "by its fields, but "
              + (targets.isEmpty()
                  ? dead.key() + " belongs to " + own
                  : "the profile's `target` is " + Words.list(targets))
              + ".");
    }
    var stream = new RedisStream(dead.server(), key);
    return stream.exists()
        ? allowed(stream, targets.isEmpty() && own.isEmpty())
        : Route.refused(would + "which does not exist. Nixie creates no stream.");
  }

  private Route allowed(RedisStream stream, boolean unvouched) {
    String key = stream.key();
    Readers readers = Readers.of(stream, spec.liveWithin());
    List<String> live = readers.live().stream().map(Readers.Group::name).toList();
    var checks = new ArrayList<Check>();
    if (readers.unsure()) {
      checks.add(
          Check.warningOfSends(
              "Nobody has had anything from "
                  + key
                  + " lately, and before 7.2 Redis cannot show a reader that waits. If none does, it is never delivered."));
    } else if (live.isEmpty() && spec.liveWithin() != null) {
      checks.add(
          Check.refusingSends(
              key
                  + " has no live reader, so it would never be delivered. Start the service first."));
    }
    if (live.size() > 1 || StreamSpec.matches(spec.broadcasts(), key)) {
      checks.add(
          Check.warningOfSends(
              "A revive reaches every subscriber of " + key + ", also those that did not fail."));
    }
    if (unvouched) {
      checks.add(
          Check.warningOfSends(
              "Only its fields say that it came from " + key + ". Set `target` to be sure."));
    }
    return new Route(
        key,
        live.size() > READERS_NAMED ? List.of(Words.count(live.size(), "live group")) : live,
        checks);
  }
}
