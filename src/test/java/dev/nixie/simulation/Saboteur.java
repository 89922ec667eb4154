package dev.nixie.simulation;

import static org.awaitility.Awaitility.await;

import dev.nixie.audit.RunRecord;
import dev.nixie.demo.LocalKafka;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/// Sets a fault for each act of an operator, which strikes as the act sends some step to the store.
/// So a night has as many faults on a slow machine as on a fast one.
final class Saboteur {
  /// The time that an act sends this text.
  private record Step(String text, int time) {}

  /// Every run comes to the first two, and some runs to the others.
  private static final List<Step> STEPS =
      List.of(
          new Step("nixie.steer", 1),
          new Step("nixie.append", 1),
          new Step("nixie.append", 1),
          new Step("nixie.append", 2),
          new Step("nixie.steer", 2),
          new Step("savepoint batch", 1),
          new Step("fixed (", 1));

  private static final int KILLED = 137;

  private final Store store;
  private final LocalKafka broker;
  private final Runnable meanwhile;
  private final Map<String, Integer> struck = new ConcurrentSkipListMap<>();

  /// @param meanwhile lets the service move
  Saboteur(Store store, LocalKafka broker, Runnable meanwhile) {
    this.store = store;
    this.broker = broker;
    this.meanwhile = meanwhile;
  }

  /// How often each kind of fault has struck.
  Map<String, Integer> struck() {
    return struck;
  }

  /// Runs a command once both servers are up, under a fault of the link or of a server.
  Ran disturb(Random random, Link link, Supplier<Ran> command) {
    awaitServers();
    Step step = STEPS.get(random.nextInt(STEPS.size()));
    Link.Cut cut = anyCut(random);
    int millis = random.nextInt(200);
    var restart = new Thread(this::restartKafka);
    int dice = random.nextInt(120);
    if (dice < 2) {
      arm(link, step, cut, "PostgreSQL crash", this::crashPostgres);
    } else if (dice < 3) {
      arm(link, STEPS.get(1), Link.Cut.NOWHERE, "Kafka restart", restart::start);
    } else if (dice < 15) {
      arm(
          link,
          step,
          Link.Cut.FOR_GOOD_AFTER_THE_SERVER_HEARS,
          "outage",
          () -> CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS).execute(link::up));
    } else if (dice < 70) {
      arm(link, step, cut, "drop", () -> {});
    } else {
      arm(link, step, Link.Cut.NOWHERE, "stall", () -> rest(millis));
    }
    try {
      return command.get();
    } finally {
      link.disarm();
      link.up();
      await()
          .pollDelay(Duration.ZERO)
          .atMost(Duration.ofMinutes(2))
          .until(() -> !restart.isAlive());
    }
  }

  /// Kills or freezes the real program as it writes. Sometimes that lasts until its run is silent,
  /// and somebody takes the run over.
  void harm(Random random, Link link, Supplier<Process> program, Runnable takeOver) {
    awaitServers();
    Step step = STEPS.get(random.nextInt(3));
    boolean kill = random.nextBoolean();
    boolean silent = random.nextInt(4) == 0;
    int millis = silent ? (int) RunRecord.SILENCE.toMillis() + 500 : 100 + random.nextInt(600);
    var process = new CompletableFuture<Process>();
    var hit = new CompletableFuture<Boolean>();
    arm(
        link,
        step,
        kill ? anyCut(random) : Link.Cut.NOWHERE,
        kill ? "kill" : "freeze",
        () -> {
          signal(kill ? "KILL" : "STOP", process.join());
          hit.complete(true);
        });
    process.complete(program.get());
    CompletableFuture.anyOf(hit, process.join().onExit()).join();
    link.disarm();
    if (hit.isDone() || process.join().exitValue() == KILLED) {
      rest(millis);
      if (silent) {
        struck.merge("takeover", 1, Integer::sum);
        takeOver.run();
      }
      signal("CONT", process.join());
    }
    process.join().onExit().join();
  }

  private void awaitServers() {
    await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> store.count("inbox") > 0);
    synchronized (broker) {
      meanwhile.run();
    }
  }

  private void arm(Link link, Step step, Link.Cut cut, String kind, Runnable fault) {
    link.cutAt(
        step.text(),
        step.time(),
        cut,
        () -> {
          struck.merge(kind, 1, Integer::sum);
          meanwhile.run();
          fault.run();
        });
  }

  private static Link.Cut anyCut(Random random) {
    return random.nextBoolean()
        ? Link.Cut.BEFORE_THE_SERVER_HEARS
        : Link.Cut.BEFORE_THE_CLIENT_HEARS;
  }

  private void restartKafka() {
    synchronized (broker) {
      broker.restart();
    }
  }

  /// When one of its processes is killed, the server ends them all and recovers from its WAL.
  private void crashPostgres() {
    try {
      store
          .admin
          .query(
              "select pid from pg_stat_activity where backend_type = 'walwriter'",
              row -> row.getLong(1))
          .forEach(pid -> ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly));
      rest(200);
    } catch (Problem crashedAlready) {
      struck.merge("PostgreSQL crash", -1, Integer::sum);
    }
  }

  private static void signal(String name, Process process) {
    try {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void rest(int millis) {
    LockSupport.parkNanos(millis * 1_000_000L);
  }
}
