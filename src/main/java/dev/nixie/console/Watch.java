package dev.nixie.console;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Head;
import dev.nixie.audit.Verification;
import dev.nixie.problem.Problem;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Selection;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Keeps the index fresh in the background. Each source has its own threads, so one dead connection
/// never blocks the others, and a long scan never delays the outcome of an action.
public final class Watch implements AutoCloseable {
  /// Rests, as multiples of the work before them: 1.5% of the time for scans and 0.5% for the log.
  private static final int SCAN_REST = 66;

  private static final int FOLLOW_REST = 200;
  private static final Duration LEAST_SCAN_REST = Duration.ofSeconds(3);
  private static final Duration LEAST_FOLLOW_REST = Duration.ofSeconds(1);

  /// Each picture works through all the letters so far, so a scan tells of them ever more seldom.
  private static final int FIRST_NEWS = 2_000;

  private static final int MOST_BETWEEN_NEWS = 250_000;

  /// An early scan rests here until the window shows, which would otherwise wait for the cores.
  private static final int FIRST_PICTURE = 4 * FIRST_NEWS;

  private static final Duration LONGEST_LAUNCH = Duration.ofMillis(1_500);
  private static final Duration RETRY = Duration.ofSeconds(3);

  /// How one source is doing.
  ///
  /// @param scanned when its last complete scan ended
  /// @param problem why it cannot be read now, or nothing
  public record Health(
      String source,
      boolean scanning,
      @Nullable Instant scanned,
      String problem,
      List<Notice> notices) {}

  /// How the sources and the log are doing.
  ///
  /// @param access null until the log has been asked
  /// @param chain null until it has been verified
  public record Status(
      List<Health> sources, @Nullable Access access, @Nullable Verification chain) {
    /// Whether a queue holds letters that have not been read.
    public boolean hidesLetters() {
      return sources.stream().flatMap(one -> one.notices().stream()).anyMatch(Notice::hidesLetters);
    }

    /// Whether counts may still be short.
    public boolean isLoading() {
      return sources.stream().anyMatch(one -> one.scanned() == null && one.problem().isEmpty());
    }
  }

  private final LetterIndex index;
  private final AuditLog log;
  private final IncidentDesk incidents;

  private final List<Feed> feeds;
  private final CountDownLatch shown;
  private final Map<String, Health> health = new LinkedHashMap<>();
  private final List<Loop> scans = new ArrayList<>();
  private final List<Loop> follows = new ArrayList<>();
  private final Loop verifier = new Loop("nixie-verify", this::verify);
  private final Loop counter = new Loop("nixie-census", this::count);
  private volatile @Nullable Access access;
  private volatile @Nullable Verification chain;
  private volatile boolean closed;
  private volatile Runnable changed = () -> {};

  /// @param early whether a window is still opening
  Watch(List<Feed> feeds, LetterIndex index, AuditLog log, IncidentDesk incidents, boolean early) {
    this.shown = new CountDownLatch(early ? 1 : 0);
    this.incidents = incidents;
    this.index = index;
    this.log = log;

    this.feeds = feeds;
    for (Feed feed : feeds) {
      String name = feed.name();
      health.put(name, new Health(name, true, null, "", List.of()));
      scans.add(new Loop("nixie-scan-" + name, () -> guarded(feed, () -> scan(feed))));
      var quickest = new AtomicLong(Long.MAX_VALUE);
      follows.add(
          new Loop("nixie-follow-" + name, () -> guarded(feed, () -> follow(feed, quickest))));
    }
    loops().forEach(Loop::start);
  }

  /// Says whom to tell of changes: often and from any thread, so the listener must be cheap.
  public void tell(Runnable listener) {
    changed = listener;
  }

  public synchronized Status status() {
    return new Status(List.copyOf(health.values()), access, chain);
  }

  /// The window has drawn its first letters, so an early scan may go on.
  public void shown() {
    shown.countDown();
  }

  /// Scans now. Asking again while a scan runs adds one more at most.
  public void refresh() {
    feeds.forEach(Feed::hurry);
    scans.forEach(Loop::wake);
    catchUp();
  }

  /// Reads the log and the outcomes now, as after an action.
  public void catchUp() {
    follows.forEach(Loop::wake);
  }

  /// Checks the whole chain again, not only what is new.
  public void verifyAgain() {
    chain = null;
    changed.run();
    verifier.wake();
  }

  @Override
  public void close() {
    closed = true;
    loops().forEach(Loop::close);
  }

  private void awaitWindow() {
    try {
      if (!shown.await(LONGEST_LAUNCH.toMillis(), TimeUnit.MILLISECONDS)) {
        shown();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Duration scan(Feed feed) {
    update(
        feed, was -> new Health(was.source(), true, was.scanned(), was.problem(), was.notices()));
    var letters = new AtomicInteger();
    var due = new AtomicInteger(FIRST_NEWS);
    Duration busy =
        feed.refresh(
            Selection.UNHANDLED,
            () -> {
              if (letters.incrementAndGet() == due.get()) {
                due.addAndGet(Math.min(due.get(), MOST_BETWEEN_NEWS));
                changed.run();
              }
              if (letters.get() == FIRST_PICTURE) {
                awaitWindow();
              }
              return !closed;
            });
    List<Notice> notices = feed.notices("");
    update(feed, was -> new Health(was.source(), false, Instant.now(), "", notices));
    index.board().prepareOrders();
    return rest(busy, SCAN_REST, LEAST_SCAN_REST);
  }

  /// The quickest look so far is taken to be the link's delay, which costs the server nothing.
  private Duration follow(Feed feed, AtomicLong quickest) {
    long began = System.nanoTime();
    Access now = feed.follow();
    long took = System.nanoTime() - began;
    if (!now.equals(access)) {
      access = now;
      verifier.wake();
    }
    changed.run();
    long busy = took - quickest.accumulateAndGet(took, Math::min);
    return rest(Duration.ofNanos(busy), FOLLOW_REST, LEAST_FOLLOW_REST);
  }

  /// While an incident is open, what is seen goes into the log, unless it is incomplete.
  private Duration count() {
    Status now = status();
    try {
      if (now.access() != null
          && now.access().canWrite()
          && now.sources().stream()
              .allMatch(one -> one.scanned() != null && one.problem().isEmpty())) {
        incidents.countIfDue();
      }
    } catch (Problem shownByTheSources) {
      return RETRY;
    }
    return Duration.ofSeconds(10);
  }

  private Duration verify() {
    Access now = access;
    Verification last = chain;
    try {
      if (now == null || !now.canRead()) {
        chain = null;
      } else if (last == null || !last.isSound() || last.head().seq() > now.head().seq()) {
        chain = log.verify(Head.START);
      } else {
        chain = log.verify(last.head());
      }
    } catch (Problem shownByTheSources) {
      return RETRY;
    }
    changed.run();
    return Duration.ofDays(1);
  }

  private Duration guarded(Feed feed, Supplier<Duration> work) {
    try {
      return work.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      if (closed) {
        return RETRY;
      }
      update(
          feed,
          was ->
              new Health(was.source(), false, was.scanned(), Problem.describe(e), was.notices()));
      // Only a complete scan clears the problem.
      scans.forEach(scan -> scan.wakeWithin(RETRY));
      return RETRY;
    }
  }

  private Duration rest(Duration busy, int factor, Duration least) {
    Duration rest = busy.multipliedBy((long) factor * feeds.size());
    return rest.compareTo(least) > 0 ? rest : least;
  }

  private void update(Feed feed, UnaryOperator<Health> change) {
    synchronized (this) {
      health.computeIfPresent(feed.name(), (_, was) -> change.apply(was));
    }
    changed.run();
  }

  private Stream<Loop> loops() {
    return Stream.of(scans, follows, List.of(verifier, counter)).flatMap(List::stream);
  }
}
