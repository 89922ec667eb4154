package dev.nixie.recovery;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Letter;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/// Sends one delivery once, however many dead letters it has left: each subscriber that failed
/// leaves its own. It asks the log after the claim, so of two operators the earlier always wins.
final class Twins {
  static final String SENT_ONCE =
      "It shares its delivery with another letter of the plan. The two are sent once.";

  /// Another letter's claim to a delivery.
  private record Claim(Line intent, Item latest, String ticket) {}

  private final AuditReader log;
  private final String identity;
  private final long run;

  Twins(AuditReader log, String identity, long run) {
    this.log = log;
    this.identity = identity;
    this.run = run;
  }

  /// One result per change, as [Hold#apply] gives.
  ///
  /// @param intents one per change
  List<Result> send(Action action, Hold hold, List<Hold.Change> changes, List<Item> intents) {
    if (!action.sends() || intents.stream().allMatch(intent -> twin(intent).isEmpty())) {
      return hold.apply(action, changes);
    }
    Map<String, Claim> claims = claims(intents);
    var leaders = new HashMap<String, String>();
    var going = new ArrayList<Hold.Change>();
    for (int i = 0; i < changes.size(); i++) {
      String twin = twin(intents.get(i));
      if (twin.isEmpty()
          || (!claims.containsKey(twin)
              && leaders.putIfAbsent(twin, intents.get(i).letter()) == null)) {
        going.add(changes.get(i));
      }
    }
    Map<String, Result> sent =
        going.isEmpty()
            ? Map.of()
            : hold.apply(action, going).stream().collect(toMap(Result::id, one -> one));
    var results = new ArrayList<Result>();
    for (int i = 0; i < changes.size(); i++) {
      Letter letter = changes.get(i).letter();
      String twin = twin(intents.get(i));
      Result own = sent.get(letter.id());
      Claim claim = claims.get(twin);
      results.add(
          own != null
              ? own
              : claim != null
                  ? after(claim, action, letter)
                  : beside(requireNonNull(sent.get(leaders.get(twin))), letter));
    }
    return results;
  }

  /// By twin, the letters outside this batch that were sent, or claimed before it.
  private Map<String, Claim> claims(List<Item> intents) {
    var others =
        new HashSet<>(log.marked(identity, intents.stream().map(Item::mark).collect(toSet())));
    intents.forEach(intent -> others.remove(intent.letter()));
    var claims = new HashMap<String, Claim>();
    if (others.isEmpty()) {
      return claims;
    }
    String first = intents.getFirst().letter();
    others.add(first);
    Map<String, List<Line>> histories = new HashMap<>(log.histories(identity, others));
    long own = lastIntent(requireNonNull(histories.remove(first))).seq();
    for (List<Line> history : histories.values()) {
      Line intent = lastIntent(history);
      Item latest = item(history.getLast());
      boolean stands =
          switch (latest.state()) {
            case INTENT -> intent.seq() < own;
            case SENT, CONFIRMED, RETURNED -> true;
            case OPEN, SKIPPED, SETTLED -> false;
          };
      if (stands && !twin(item(intent)).isEmpty()) {
        String ticket =
            history.stream()
                .map(line -> item(line).detail().trail().ticket())
                .filter(text -> !text.isEmpty())
                .toList()
                .getLast();
        claims.merge(
            twin(item(intent)),
            new Claim(intent, latest, ticket),
            (one, other) -> one.latest().state() == Stored.INTENT ? other : one);
      }
    }
    return claims;
  }

  /// A fix must not pass for sent where other bytes went.
  private Result after(Claim claim, Action action, Letter letter) {
    String other = claim.latest().letter();
    if (claim.latest().state() == Stored.INTENT) {
      return new Result.Refused(
          letter.id(), other + " is of the same delivery, and is on its way or in doubt.");
    } else if (action == Action.FIX && claim.intent().run() != run) {
      return new Result.Refused(
          letter.id(),
          other
              + " is of the same delivery, and has gone without this fix. "
              + claim.intent().sentence());
    }
    return covered(letter, other, claim.ticket());
  }

  private static Result beside(Result leader, Letter letter) {
    return switch (leader) {
      case Result.Done done -> covered(letter, done.id(), done.ticket());
      case Result.Refused no -> new Result.Refused(letter.id(), no.why());
      case Result.Unsure unsure -> new Result.Unsure(letter.id(), unsure.why());
      case Result.Contended _ -> new Result.Contended(letter.id());
    };
  }

  private static Result covered(Letter letter, String leader, String ticket) {
    return new Result.Done(
        letter, "", "Sent once, with " + leader + ", which is of the same delivery.", ticket);
  }

  private static Line lastIntent(List<Line> history) {
    return history.stream().filter(line -> item(line).state() == Stored.INTENT).toList().getLast();
  }

  private static Item item(Line line) {
    return requireNonNull(line.item());
  }

  private static String twin(Item intent) {
    return intent.detail().trail().twin();
  }
}
