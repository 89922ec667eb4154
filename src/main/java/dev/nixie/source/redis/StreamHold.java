package dev.nixie.source.redis;

import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import redis.clients.jedis.CommandArguments;

/// Entries found by id. A revive adds a copy to the source stream, and a reopen to this one.
final class StreamHold implements Hold {
  private static final int PAGE = 2_000;
  private static final int FIRST_PAGE = 100;
  private static final int PAGE_BYTES = 16 << 20;

  private final RedisStream dead;
  private final StreamSpec spec;
  private final StreamRouter router;
  private final List<String> ids;
  private final Map<String, StreamTicket> tickets = new HashMap<>();
  private int at;
  private int page = FIRST_PAGE;

  StreamHold(RedisStream dead, StreamSpec spec, Collection<String> ids) {
    this.dead = dead;
    this.spec = spec;
    this.router = new StreamRouter(dead, spec);
    this.ids = List.copyOf(ids);
  }

  @Override
  public List<Letter> next() {
    List<StreamEntry> found = List.of();
    while (found.isEmpty() && at < ids.size()) {
      int from = at;
      at = Math.min(ids.size(), at + page);
      found = dead.find(ids.subList(from, at));
    }
    if (found.isEmpty()) {
      return List.of();
    }
    page =
        Math.clamp(
            PAGE_BYTES / Math.max(1, found.stream().mapToInt(StreamEntry::size).max().orElse(1)),
            1,
            PAGE);
    Map<String, String> details =
        spec.maxLength() == 0
            ? Map.of()
            : Map.of("Trimming", StreamSource.trimming(dead.server().length(dead.key()), spec));
    var letters = new StreamLetters(spec);
    return found.stream().map(entry -> letters.whole(entry, router, false, details)).toList();
  }

  @Override
  public List<Result.Done> prepare(Action action, List<Change> changes) {
    EntryId deadEnd = dead.end();
    var ends = new HashMap<String, EntryId>();
    var prepared = new ArrayList<Result.Done>();
    for (Change change : changes) {
      Letter letter = change.sent(spec.rules()::amountIn);
      String key = action.sends() ? letter.envelope().destination() : dead.key();
      StreamEntry entry = StreamLetters.Kept.in(letter);
      StreamEntry copy =
          action.sends()
              ? new StreamEntry("", spec.layout().revived(entry, letter.payload()))
              : entry;
      var ticket =
          new StreamTicket(
              false,
              ends.computeIfAbsent(key, _ -> new RedisStream(dead.server(), key).end()),
              copy.digest(),
              deadEnd,
              key);
      tickets.put(letter.id(), ticket);
      prepared.add(
          new Result.Done(letter, spec.layout().mark(copy), "To " + key + ".", ticket.toString()));
    }
    return prepared;
  }

  @Override
  public List<Result> apply(Action action, List<Change> changes) {
    if (action.closes()) {
      return Hold.unchanged(changes, "The log keeps the whole entry.");
    }
    List<Letter> letters =
        changes.stream().map(change -> change.sent(spec.rules()::amountIn)).toList();
    List<Reply> replies;
    try {
      replies =
          dead.server().calls(letters.stream().map(letter -> adding(action, letter)).toList());
    } catch (Problem e) {
      return letters.stream()
          .<Result>map(letter ->
              new Result.Unsure(letter.id(), Problem.describe(e) + " It may have arrived."))
          .toList();
    }
    return IntStream.range(0, letters.size())
        .mapToObj(i -> result(action, letters.get(i), replies.get(i)))
        .toList();
  }

  @Override
  public Set<String> remove(List<String> handled) {
    dead.delete(handled);
    return Set.of();
  }

  private CommandArguments adding(Action action, Letter letter) {
    StreamEntry entry = StreamLetters.Kept.in(letter);
    return action.sends()
        ? new RedisStream(dead.server(), letter.envelope().destination())
            .adding(spec.layout().revived(entry, letter.payload()), false)
        : dead.adding(entry.fields(), true);
  }

  private Result result(Action action, Letter letter, Reply reply) {
    StreamTicket intent =
        requireNonNull(
            tickets.get(letter.id()), "A letter is sent only after its intent was prepared");
    String copy = reply.text();
    if (copy.isEmpty()) {
      return new Result.Refused(
          letter.id(),
          reply
              .error()
              .map(error -> Problem.describe(dead.server().explain(error)))
              .orElse(intent.key() + " has just been deleted."));
    }
    return action.sends()
        ? new Result.Done(
            letter,
            "",
            "Sent to " + intent.key() + " as " + copy + ".",
            intent.arrivedAt(EntryId.of(copy)).toString())
        : new Result.Done(letter, "", "It is now " + copy + ".", copy);
  }
}
