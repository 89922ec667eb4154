package dev.nixie.source.redis;

import dev.nixie.problem.Problem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import redis.clients.jedis.CommandArguments;
import redis.clients.jedis.Protocol;

/// What can be asked of one stream, and done to it. A key that does not exist is an empty stream.
record RedisStream(RedisServer server, String key) {
  /// A page keeps the server, which has one thread, busy for about a millisecond.
  private static final int PAGE = 1_000;

  private static final int FIRST_PAGE = 20;
  private static final int PAGE_BYTES = 2 << 20;

  /// Streams the entries after `from`, and returns false if the sink stopped that. The next page is
  /// on its way while the sink has this one.
  boolean read(EntryId from, Predicate<StreamEntry> sink) {
    EntryId last = end();
    if (!from.isBefore(last)) {
      return true;
    }
    try (ExecutorService ahead = Executors.newSingleThreadExecutor()) {
      for (List<StreamEntry> page = page(from.toString(), last, FIRST_PAGE); !page.isEmpty(); ) {
        String after = page.getLast().id();
        int count =
            Math.clamp(
                PAGE_BYTES / Math.max(1, Math.max(page.getFirst().size(), page.getLast().size())),
                1,
                PAGE);
        CompletableFuture<List<StreamEntry>> next =
            CompletableFuture.supplyAsync(() -> page(after, last, count), ahead);
        if (!page.stream().allMatch(sink)) {
          return false;
        }
        page = next.join();
      }
      return true;
    } catch (CompletionException e) {
      throw e.getCause() instanceof Problem problem ? problem : e;
    }
  }

  /// Those that are there, in the order asked for.
  List<StreamEntry> find(List<String> ids) {
    return answers(
            ids.stream()
                .filter(EntryId::isOne)
                .map(id -> RedisServer.request(Protocol.Command.XRANGE, key, id, id))
                .toList())
        .stream()
        .flatMap(reply -> reply.list().stream())
        .map(StreamEntry::of)
        .toList();
  }

  boolean exists() {
    return server.call(Protocol.Command.TYPE, key).text().equals("stream");
  }

  /// Whatever is added from now on comes after it.
  EntryId end() {
    return exists()
        ? EntryId.of(
            server.call(Protocol.Command.XINFO, "STREAM", key).named("last-generated-id").text())
        : EntryId.START;
  }

  /// It never trims.
  ///
  /// @param create whether a stream that is not there may be made
  CommandArguments adding(List<byte[]> fields, boolean create) {
    CommandArguments request =
        create
            ? RedisServer.request(Protocol.Command.XADD, key, "*")
            : RedisServer.request(Protocol.Command.XADD, key, "NOMKSTREAM", "*");
    fields.forEach(request::add);
    return request;
  }

  void delete(List<String> ids) {
    server.call(
        Protocol.Command.XDEL, Stream.concat(Stream.of(key), ids.stream()).toArray(String[]::new));
  }

  /// Fails if any does.
  List<Reply> answers(List<CommandArguments> requests) {
    List<Reply> replies = server.calls(requests);
    replies.stream()
        .flatMap(reply -> reply.error().stream())
        .findFirst()
        .ifPresent(error -> {
          throw server.explain(error);
        });
    return replies;
  }

  private List<StreamEntry> page(String after, EntryId last, int count) {
    return after.equals(last.toString())
        ? List.of()
        : server
            .call(
                Protocol.Command.XRANGE,
                key,
                "(" + after,
                last.toString(),
                "COUNT",
                Integer.toString(count))
            .list()
            .stream()
            .map(StreamEntry::of)
            .toList();
  }
}
