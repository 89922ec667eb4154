package dev.nixie.source.sqs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.nixie.problem.Problem;
import dev.nixie.source.Proof;
import dev.nixie.wording.Words;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;

/// Says what can be known of the copies of a queue's letters. SQS cannot follow one message, and
/// reading the source queue would disturb the service. What is left is how much that queue holds,
/// and what has come back.
final class QueueTracer {
  private final SqsAccount account;
  private final QueueBrowser browser;

  /// By destination, the least that it has been seen to hold.
  private final Map<String, Long> usual = new ConcurrentHashMap<>();

  QueueTracer(SqsAccount account, QueueBrowser browser) {
    this.account = account;
    this.browser = browser;
  }

  QueueTicket intent(SqsQueue destination) {
    return new QueueTicket(
        destination.name(),
        "",
        usual.merge(destination.name(), destination.depth(), Math::min),
        System.currentTimeMillis());
  }

  /// As many copies count as waiting as their queue holds more than usual, the newest first.
  Map<String, Proof> trace(Map<String, QueueTicket> tickets) {
    var proofs = new HashMap<String, Proof>();
    tickets.keySet().stream()
        .collect(groupingBy(id -> requireNonNull(tickets.get(id)).queue()))
        .forEach((queue, ids) -> {
          long depth = depth(queue);
          long waiting =
              depth < 0
                  ? ids.size()
                  : depth
                      - ids.stream()
                          .mapToLong(id -> requireNonNull(tickets.get(id)).usual())
                          .min()
                          .orElse(0);
          String evidence =
              depth < 0
                  ? queue + " cannot be asked."
                  : queue + " holds about " + Words.count(depth, "message") + ".";
          ids.sort(Comparator.comparingLong(id -> -requireNonNull(tickets.get(id)).sent()));
          for (int rank = 0; rank < ids.size(); rank++) {
            boolean arrived = !requireNonNull(tickets.get(ids.get(rank))).copy().isEmpty();
            proofs.put(
                ids.get(rank),
                new Proof(
                    arrived && rank < waiting ? Proof.Fate.WAITING : Proof.Fate.UNKNOWN,
                    arrived ? evidence : "SQS cannot show whether it reached " + queue + "."));
          }
        });
    // A message keeps its id when SQS moves it. One whose id was never heard is known by its note.
    tickets.forEach((id, ticket) ->
        Optional.ofNullable(
                ticket.copy().isEmpty() ? browser.copyOf(id) : browser.get(ticket.copy()))
            .ifPresent(back -> proofs.put(id, returned(back))));
    return proofs;
  }

  /// How many messages the destinations hold besides these copies.
  OptionalLong backlog(Collection<QueueTicket> copies) {
    long[] depths =
        copies.stream().map(QueueTicket::queue).distinct().mapToLong(this::depth).toArray();
    return LongStream.of(depths).anyMatch(depth -> depth < 0)
        ? OptionalLong.empty()
        : OptionalLong.of(Math.max(0, LongStream.of(depths).sum() - copies.size()));
  }

  private static Proof returned(Parcel back) {
    return new Proof(Proof.Fate.RETURNED, "It is now " + back.id() + ".", "", List.of(back.id()));
  }

  /// Negative where it cannot be asked, which must not hide the source's letters.
  private long depth(String queue) {
    try {
      long depth = account.depth(queue);
      usual.merge(queue, depth, Math::min);
      return depth;
    } catch (Problem e) {
      return -1;
    }
  }
}
