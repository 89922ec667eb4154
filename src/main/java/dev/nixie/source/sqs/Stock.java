package dev.nixie.source.sqs;

import static java.util.stream.Collectors.toSet;

import dev.nixie.problem.Problem;
import dev.nixie.source.sqs.Receiver.Held;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/// The messages that this process has received from a queue, and so hides from everyone else. SQS
/// cannot fetch by id, so a run keeps them from batch to batch. They become visible again after a
/// moment of idleness, when the process ends, or by themselves if it is killed.
final class Stock implements AutoCloseable {
  /// SQS allows about 120,000 in flight.
  static final int MAX_MESSAGES = 100_000;

  static final long MAX_BYTES = 256L << 20;

  private static final int MAX_MENDED = 200;
  private static final Duration LINGER = Duration.ofSeconds(3);
  private static final Duration TICK = Duration.ofMillis(250);

  private final SqsAccount account;
  private final String queue;
  private final Receiver receiver;
  private final Duration hideFor;
  private final Map<String, Held> held = new ConcurrentHashMap<>();

  /// Those that a batch is working on.
  private final Set<String> pinned = ConcurrentHashMap.newKeySet();

  /// FIFO groups that shared a full reply, and so may have given fewer than they could.
  private final Set<String> cut = ConcurrentHashMap.newKeySet();

  private final ReentrantLock receiving = new ReentrantLock();
  private final Thread atExit = new Thread(this::abandon, "nixie-sqs-release");
  private final AtomicBoolean kept = new AtomicBoolean();
  private volatile Instant used = Instant.EPOCH;
  private volatile boolean closed;

  Stock(SqsAccount account, String queue, Duration hideFor) {
    this.account = account;
    this.queue = queue;
    this.receiver = new Receiver(account, queue);
    this.hideFor = hideFor;
  }

  int size() {
    return held.size();
  }

  Set<String> ids() {
    return held.keySet();
  }

  void touch() {
    used = Instant.now();
  }

  /// Whether it is still hidden from others, so that its handle is the newest.
  boolean has(String id) {
    Held one = held.get(id);
    return one != null && one.since().plus(hideFor).isAfter(Instant.now());
  }

  /// Keeps these from being released until [#unpin].
  void pin(Collection<String> ids) {
    pinned.addAll(ids);
  }

  void unpin(Collection<String> ids) {
    ids.forEach(pinned::remove);
    touch();
  }

  /// Receives until there are no more, it is full, or `wanted` says no. Returns whether there were
  /// no more.
  ///
  /// @param sink told of each message, on any thread; first of those that it holds already
  boolean fill(Consumer<Parcel> sink, BooleanSupplier wanted) {
    receiving.lock();
    try {
      keep();
      held.keySet().removeIf(id -> !has(id));
      held.values().forEach(one -> sink.accept(one.parcel()));
      var bytes =
          new AtomicLong(
              held.values().stream().mapToLong(one -> one.parcel().body().length()).sum());
      BooleanSupplier more =
          () ->
              !closed
                  && held.size() < MAX_MESSAGES
                  && bytes.get() < MAX_BYTES
                  && wanted.getAsBoolean();
      var dry = new AtomicBoolean();
      while (!dry.get() && more.getAsBoolean()) {
        SqsQueue now = account.queue(queue);
        if (!now.refusal().isEmpty()) {
          throw new Problem(now.refusal());
        }
        // Asking for no more than is there spares the wait of an empty reply.
        var expected = new AtomicLong(now.visible());
        dry.set(now.visible() == 0);
        SqsAccount.each(
            Collections.nCopies(now.isFifo() ? 1 : SqsAccount.AT_ONCE, now),
            _ -> {
              while (!dry.get() && more.getAsBoolean() && expected.getAndAdd(-Receiver.BATCH) > 0) {
                dry.compareAndSet(
                    false,
                    !receive(sink.andThen(parcel -> bytes.addAndGet(parcel.body().length()))));
              }
              return true;
            });
      }
      if (dry.get()) {
        mendCutGroups(sink);
      }
      return dry.get();
    } finally {
      touch();
      receiving.unlock();
    }
  }

  /// Returns those that remain. An old handle would report success and delete nothing.
  Set<String> delete(List<String> ids) {
    var left = new HashSet<>(ids);
    for (Held deleted : receiver.delete(inHand(ids))) {
      held.remove(deleted.id());
      left.remove(deleted.id());
    }
    return left;
  }

  /// Makes visible all that no batch is working on.
  void release() {
    receiving.lock();
    try {
      List<String> ids = held.keySet().stream().filter(id -> !pinned.contains(id)).toList();
      letGo(ids);
    } finally {
      receiving.unlock();
    }
  }

  @Override
  public void close() {
    abandon();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException ending) {
      // The hook has done the same.
    }
  }

  private void abandon() {
    closed = true;
    release();
  }

  /// Lets each such group go while the others stay hidden, so that it has a whole reply to itself.
  private void mendCutGroups(Consumer<Parcel> sink) {
    for (String group : cut.stream().limit(MAX_MENDED).toList()) {
      List<String> ids =
          held.values().stream()
              .map(Held::parcel)
              .filter(parcel -> parcel.group().equals(group))
              .map(Parcel::id)
              .toList();
      if (!closed && !ids.isEmpty() && account.queue(queue).visible() > 0) {
        letGo(ids);
        receive(sink);
      }
    }
    cut.clear();
  }

  /// Returns whether anything new came.
  private boolean receive(Consumer<Parcel> sink) {
    List<Held> reply = receiver.receive(hideFor);
    Set<String> groups = reply.stream().map(one -> one.parcel().group()).collect(toSet());
    if (queue.endsWith(".fifo") && reply.size() == Receiver.BATCH && groups.size() > 1) {
      cut.addAll(groups);
    }
    boolean news = false;
    for (Held one : reply) {
      news |= held.put(one.id(), one) == null;
      sink.accept(one.parcel());
    }
    return news;
  }

  private void letGo(List<String> ids) {
    receiver.hide(inHand(ids), Duration.ZERO);
    ids.forEach(held::remove);
  }

  private List<Held> inHand(Collection<String> ids) {
    return ids.stream().filter(this::has).map(held::get).filter(Objects::nonNull).toList();
  }

  private void keep() {
    if (kept.compareAndSet(false, true)) {
      Runtime.getRuntime().addShutdownHook(atExit);
      Thread.ofPlatform()
          .name("nixie-sqs-stock")
          .daemon()
          .start(() -> {
            while (!closed) {
              LockSupport.parkNanos(TICK.toNanos());
              tend();
            }
          });
    }
  }

  private void tend() {
    Instant now = Instant.now();
    if (pinned.isEmpty() && !receiving.isLocked() && used.plus(LINGER).isBefore(now)) {
      release();
    } else {
      List<Held> old =
          inHand(held.keySet()).stream()
              .filter(one -> one.since().plus(hideFor.dividedBy(2)).isBefore(now))
              .toList();
      receiver
          .hide(old, hideFor)
          .forEach(was -> held.replace(was.id(), was, new Held(was.parcel(), was.handle(), now)));
    }
  }
}
