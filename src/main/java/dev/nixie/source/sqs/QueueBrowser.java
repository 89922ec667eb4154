package dev.nixie.source.sqs;

import dev.nixie.source.Browser;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Reads a queue when asked, and remembers what it has seen, so that looking again costs nothing.
final class QueueBrowser implements Browser {
  /// A run looks for returns no more often than this.
  private static final Duration GLANCES = Duration.ofMillis(500);

  private static final int MAX_FEEDERS = 5;

  /// @param serial rises each time that a message is read
  record Seen(Parcel parcel, long serial) {}

  private final SqsAccount account;
  private final QueueSpec spec;
  private final String queue;
  private final Stock stock;
  private final Map<String, Seen> seen = new ConcurrentHashMap<>();
  private final Map<String, String> copies = new ConcurrentHashMap<>();

  /// The ids of each FIFO group, in the order received.
  private final Map<String, Set<String>> groups = new HashMap<>();

  private final AtomicLong serial = new AtomicLong();

  /// How often messages were found to have gone.
  private final AtomicLong losses = new AtomicLong();

  private volatile @Nullable Instant browsed;
  private volatile Instant glanceDue = Instant.EPOCH;
  private volatile Instant upstreamDue = Instant.EPOCH;
  private volatile String upstream = "";

  QueueBrowser(SqsAccount account, QueueSpec spec) {
    this.account = account;
    this.spec = spec;
    this.queue = spec.queue();
    this.stock = account.stock(queue, spec.hideFor());
  }

  @Override
  public String upstream() {
    if (Instant.now().isAfter(upstreamDue)) {
      upstreamDue = Instant.now().plusSeconds(2);
      List<String> feeders =
          spec.target().isEmpty() ? account.feeders(queue) : List.of(spec.target());
      upstream =
          Words.list(
              feeders.stream()
                  .limit(MAX_FEEDERS)
                  .map(feeder ->
                      feeder + " holds about " + Words.count(account.depth(feeder), "message"))
                  .toList());
    }
    return upstream;
  }

  @Override
  public Sight sight() {
    SqsQueue now = account.queue(queue);
    long depth = now.depth();
    if (depth == 0 && !seen.isEmpty() && stock.size() == 0) {
      keepOnly(Set.of());
    }
    long unread = Math.max(0, depth - seen.size());
    long others = Math.max(0, now.hidden() - stock.size());
    Instant at = browsed;
    String count =
        depth == 0
            ? "it is empty."
            : seen.isEmpty()
                ? "it holds about " + Words.count(depth, "message") + ", not read yet."
                : "%s of about %s read%s."
                    .formatted(
                        Words.number(Math.min(depth, seen.size())),
                        Words.count(depth, "message"),
                        at == null ? "" : " at " + Times.full(at));
    String why =
        unread == 0 || seen.isEmpty()
            ? ""
            : now.isFifo()
                ? " A FIFO queue shows only the first messages of each group."
                : seen.size() >= Stock.MAX_MESSAGES ? " SQS lets no more be read at once." : "";
    return new Sight(
        depth,
        unread,
        Math.min(unread, others),
        count
            + why
            + (others == 0 ? "" : " Another reader hides about " + Words.number(others) + "."),
        now.refusal());
  }

  @Override
  public boolean browse(Set<String> until, IntPredicate progress) {
    boolean all = fill(until, () -> progress.test(stock.size()));
    if (until.isEmpty()) {
      browsed = Instant.now();
    }
    if (all) {
      dropTheGone();
    }
    return seen.keySet().containsAll(until);
  }

  @Override
  public void glance() {
    stock.touch();
    if (Instant.now().isAfter(glanceDue)) {
      SqsQueue now = account.queue(queue);
      int before = seen.size();
      if (now.depth() > before && now.visible() > 0) {
        stock.fill(this::see, () -> true);
      }
      // Behind the first messages of a FIFO group, more may wait that cannot be read.
      glanceDue =
          Instant.now()
              .plus(now.isFifo() && seen.size() == before ? GLANCES.multipliedBy(20) : GLANCES);
    }
  }

  @Override
  public void release() {
    stock.release();
  }

  @Override
  public void forget(Set<String> handled) {
    handled.stream().filter(id -> !stock.has(id)).forEach(seen::remove);
  }

  /// Gets hold of as many of these as can be had.
  void take(Collection<String> ids) {
    if (!ids.stream().allMatch(stock::has) && fill(ids, () -> true)) {
      dropTheGone();
    }
  }

  Stock stock() {
    return stock;
  }

  @Nullable Parcel get(String id) {
    Seen one = seen.get(id);
    return one == null ? null : one.parcel();
  }

  /// Those read since a serial, as they were sent.
  synchronized List<Seen> since(long after) {
    return seen.values().stream()
        .filter(one -> one.serial() > after)
        .sorted(Comparator.comparing(Seen::parcel, Parcel.AS_SENT).thenComparingLong(Seen::serial))
        .toList();
  }

  /// The message here that Nixie's note shows to be a copy of this one.
  @Nullable Parcel copyOf(String id) {
    return get(copies.getOrDefault(id, ""));
  }

  /// The older messages of its FIFO group.
  synchronized List<String> ahead(Parcel parcel) {
    Set<String> group = groups.getOrDefault(parcel.group(), new LinkedHashSet<>());
    group.removeIf(id -> !seen.containsKey(id));
    return group.stream().takeWhile(id -> !id.equals(parcel.id())).toList();
  }

  long losses() {
    return losses.get();
  }

  void deleted(Collection<String> ids) {
    ids.forEach(seen::remove);
  }

  private boolean fill(Collection<String> until, BooleanSupplier wanted) {
    Set<String> missing = ConcurrentHashMap.newKeySet();
    missing.addAll(until);
    if (queue.endsWith(".fifo")) {
      // While one message of a group is hidden, no other of that group comes.
      stock.release();
    }
    return stock.fill(
        parcel -> {
          see(parcel);
          missing.remove(parcel.id());
        },
        () -> (until.isEmpty() || !missing.isEmpty()) && wanted.getAsBoolean());
  }

  /// Scans go by the serial, so one must never see a message without all that came before it.
  private synchronized void see(Parcel parcel) {
    seen.put(parcel.id(), new Seen(parcel, serial.incrementAndGet()));
    if (!parcel.earlier().isEmpty()) {
      copies.put(parcel.earlier(), parcel.id());
    }
    if (queue.endsWith(".fifo")) {
      groups.computeIfAbsent(parcel.group(), _ -> new LinkedHashSet<>()).add(parcel.id());
    }
  }

  /// Only where this process holds everything can it know that the rest have gone.
  private void dropTheGone() {
    if (seen.size() > stock.size() && account.queue(queue).depth() <= stock.size()) {
      keepOnly(stock.ids());
    }
  }

  private void keepOnly(Set<String> ids) {
    seen.keySet().retainAll(ids);
    losses.incrementAndGet();
  }
}
