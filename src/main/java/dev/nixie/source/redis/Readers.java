package dev.nixie.source.redis;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Protocol;

/// The consumer groups of a stream at one moment. Nothing destroys a group, so that one exists does
/// not show that anyone reads.
///
/// @param unsure whether a reader may be there that this server cannot show
record Readers(RedisStream stream, List<Group> groups, boolean unsure) {
  private static final int MAX_PENDING = 20_000;

  /// @param behind how many entries it has yet to take or acknowledge; negative where not known
  record Group(String name, EntryId delivered, long pending, long behind, boolean live) {}

  /// @param liveWithin null takes every group for live
  static Readers of(RedisStream stream, @Nullable Duration liveWithin) {
    List<Reply> listed =
        stream.server().call(Protocol.Command.XINFO, "GROUPS", stream.key()).list();
    List<Reply> consumers =
        stream
            .server()
            .calls(
                listed.stream()
                    .map(group ->
                        RedisServer.request(
                            Protocol.Command.XINFO,
                            "CONSUMERS",
                            stream.key(),
                            group.named("name").text()))
                    .toList());
    var groups = new ArrayList<Group>();
    for (int i = 0; i < listed.size(); i++) {
      Reply group = listed.get(i);
      long pending = group.named("pending").number();
      long lag = group.named("lag").number();
      groups.add(
          new Group(
              group.named("name").text(),
              EntryId.of(group.named("last-delivered-id").text()),
              pending,
              lag < 0 ? -1 : lag + pending,
              liveWithin == null
                  || consumers.get(i).list().stream()
                      .anyMatch(one -> one.named("idle").number() < liveWithin.toMillis())));
    }
    return new Readers(
        stream,
        groups,
        !groups.isEmpty()
            && groups.stream().noneMatch(Group::live)
            && mayBeWaiting(stream, groups));
  }

  List<Group> live() {
    return groups.stream().filter(Group::live).toList();
  }

  /// Those of these entries that a group has been given, and has not acknowledged.
  Set<EntryId> pending(EntryId from, EntryId to) {
    return stream
        .answers(
            groups.stream()
                .filter(group -> group.pending() > 0 && !group.delivered().isBefore(from))
                .map(group ->
                    RedisServer.request(
                        Protocol.Command.XPENDING,
                        stream.key(),
                        group.name(),
                        from.toString(),
                        to.toString(),
                        Integer.toString(MAX_PENDING)))
                .toList())
        .stream()
        .flatMap(reply -> reply.list().stream())
        .map(one -> EntryId.of(one.list().getFirst().text()))
        .collect(toSet());
  }

  /// Before 7.2 a reader counts as idle for as long as it gets nothing. So on a quiet stream, any
  /// client that reads for a group could be the reader of one that has had everything.
  private static boolean mayBeWaiting(RedisStream stream, List<Group> groups) {
    if (!stream.server().version().matches("([56]\\.|7\\.0\\.).*")) {
      return false;
    }
    EntryId end = stream.end();
    Reply clients =
        stream
            .server()
            .calls(List.of(RedisServer.request(Protocol.Command.CLIENT, "LIST")))
            .getFirst();
    return groups.stream().anyMatch(group -> !group.delivered().isBefore(end))
        && (clients.error().isPresent() || clients.text().contains("cmd=xreadgroup"));
  }
}
