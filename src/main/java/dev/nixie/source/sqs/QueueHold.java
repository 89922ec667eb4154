package dev.nixie.source.sqs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.nixie.letter.Action;
import dev.nixie.letter.Check;
import dev.nixie.letter.Letter;
import dev.nixie.source.Hold;
import dev.nixie.source.Result;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Messages found by id: as they were last seen, or in hand for a run.
final class QueueHold implements Hold {
  private static final int MAX_BYTES = 16 << 20;

  private final SqsAccount account;
  private final QueueSpec spec;
  private final QueueBrowser browser;
  private final QueueTracer tracer;
  private final QueueRouter router;
  private final List<String> ids;
  private final boolean taking;
  private final Map<String, SqsQueue> destinations = new HashMap<>();
  private final Map<String, QueueTicket> tickets = new HashMap<>();
  private int at;

  /// @param taking whether to receive them, so that they can be deleted
  QueueHold(
      SqsAccount account,
      QueueSpec spec,
      QueueBrowser browser,
      QueueTracer tracer,
      Collection<String> ids,
      boolean taking) {
    this.account = account;
    this.spec = spec;
    this.browser = browser;
    this.tracer = tracer;
    this.router = new QueueRouter(account, spec);
    this.ids = List.copyOf(ids);
    this.taking = taking;
  }

  @Override
  public List<Letter> next() {
    if (taking && at == 0) {
      browser.stock().pin(ids);
      browser.take(ids);
    } else if (ids.size() > 1) {
      // A plan is being made, and its run will want them.
      browser.stock().touch();
    }
    var found = new ArrayList<Letter>();
    for (long bytes = 0; at < ids.size() && bytes < MAX_BYTES; at++) {
      Parcel parcel = browser.get(ids.get(at));
      if (parcel != null && (!taking || browser.stock().has(parcel.id()))) {
        found.add(letter(parcel));
        bytes += parcel.body().length();
      }
    }
    return found;
  }

  @Override
  public List<Result.Done> prepare(Action action, List<Change> changes) {
    var prepared = new ArrayList<Result.Done>();
    for (Change change : changes) {
      Letter letter = change.sent(spec.rules()::amountIn);
      String queue = destination(action, letter);
      QueueTicket ticket =
          tickets.computeIfAbsent(
              queue, _ -> tracer.intent(destinations.computeIfAbsent(queue, account::queue)));
      prepared.add(
          new Result.Done(
              letter, copy(action, letter).mark(), "To " + queue + ".", ticket.toString()));
    }
    return prepared;
  }

  @Override
  public List<Result> apply(Action action, List<Change> changes) {
    if (action.closes()) {
      return Hold.unchanged(changes, "The log keeps the whole message.");
    }
    List<Letter> letters =
        changes.stream().map(change -> change.sent(spec.rules()::amountIn)).toList();
    var deliveries = new HashMap<String, Poster.Delivery>();
    letters.stream()
        .collect(groupingBy(letter -> destination(action, letter)))
        .forEach((queue, alike) ->
            deliveries.putAll(
                Poster.send(
                    account,
                    requireNonNull(destinations.get(queue)),
                    alike.stream().map(letter -> copy(action, letter)).toList())));
    return letters.stream()
        .map(letter -> result(action, letter, requireNonNull(deliveries.get(letter.id()))))
        .toList();
  }

  @Override
  public Set<String> remove(List<String> handled) {
    Set<String> left = browser.stock().delete(handled);
    browser.deleted(handled.stream().filter(id -> !left.contains(id)).toList());
    return left;
  }

  @Override
  public void close() {
    if (taking) {
      browser.stock().unpin(ids);
    }
  }

  private Letter letter(Parcel parcel) {
    Letter letter =
        new QueueLetters(spec).whole(parcel, router.route(parcel), false, browser.ahead(parcel));
    Parcel copy = browser.copyOf(parcel.id());
    return copy == null
        ? letter
        : letter.withCheck(
            Check.refusingSends(
                "A copy of it was sent after all, and has died again as "
                    + copy.id()
                    + ". Skip this one, and revive that."));
  }

  private String destination(Action action, Letter letter) {
    return action.sends() ? letter.envelope().destination() : spec.queue();
  }

  private Parcel copy(Action action, Letter letter) {
    Parcel parcel = QueueLetters.in(letter);
    long maxBytes =
        requireNonNull(
                destinations.get(destination(action, letter)),
                "A letter is sent only after its intent was prepared")
            .maxBytes();
    return action.sends()
        ? parcel.toSend(
            requireNonNull(letter.payload()).text(), Parcel.REVIVED, parcel.id(), maxBytes)
        : parcel.toSend(
            parcel.body(),
            Parcel.SOURCE,
            parcel.id() + " " + QueueLetters.origin(parcel),
            maxBytes);
  }

  private Result result(Action action, Letter letter, Poster.Delivery delivery) {
    String queue = destination(action, letter);
    if (delivery.copy().isEmpty()) {
      return delivery.rejected()
          ? new Result.Refused(letter.id(), delivery.why())
          : new Result.Unsure(letter.id(), delivery.why());
    }
    return action.sends()
        ? new Result.Done(
            letter,
            "",
            "Sent to " + queue + " as " + delivery.copy() + ".",
            requireNonNull(tickets.get(queue)).arrivedAs(delivery.copy()).toString())
        : new Result.Done(letter, "", "It is now " + delivery.copy() + ".", delivery.copy());
  }
}
