package dev.nixie.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.demo.LocalKafka;
import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;

/// One seeded night: three operators, the service's workers and its blind reviver act at random on
/// a table and a topic, while connections drop, processes are killed or frozen, and the servers
/// restart. A seed fixes what each of them tries. How they interleave is up to the machine.
final class Night implements AutoCloseable {
  static final int LETTERS = 24;
  private static final int ACTS = 10;
  private static final List<String> STEPS =
      List.of(
          "nixie.steer",
          "nixie.append",
          "skip locked",
          "fixed (",
          "insert into idempotency",
          "nixie.beat");

  final Store store;
  final String topic;

  /// The rows that an operator paid by hand, on being told that they were settled.
  final Set<String> paidByHand = ConcurrentHashMap.newKeySet();

  private final LocalKafka broker;
  private final long seed;
  private final Link link;
  private volatile boolean over;

  Night(Store store, LocalKafka broker, long seed, String inboxKeys) {
    this.store = store;
    this.broker = broker;
    this.seed = seed;
    this.topic = "orders-" + store.name.replace('_', '-');
    store.sql(
        "alter database "
            + store.name
            + " set synchronous_commit = on; grant nixie_operator to eve");
    store.manyDead(1, LETTERS);
    store.sql(Promises.JOURNAL);
    store
        .connectionAlso("bus: { kafka: \"" + broker.address() + "\" }")
        .source("{ connection: store, preset: inbox, " + inboxKeys + " }")
        .profileAlso("  orders: { connection: bus, topic: " + topic + "-dlt }");
    try (var producer = Bus.producer(Map.of("bootstrap.servers", broker.address()))) {
      producer.partitionsFor(topic);
      IntStream.range(0, LETTERS)
          .forEach(
              n ->
                  producer.send(
                      new ProducerRecord<>(
                          topic + "-dlt",
                          0,
                          (byte[]) null,
                          Bus.bytes("0:" + n),
                          Bus.spring(topic, 0, Bus.TIMEOUT))));
    }
    // The crash of a server must not take the setting up with it.
    store.sql("checkpoint");
    link = store.throughLink();
  }

  void pass() {
    try (ExecutorService background = Executors.newCachedThreadPool()) {
      var others =
          List.of(
              repeat(background, 1, this::work),
              repeat(background, 2, this::work),
              repeat(background, 3, this::reviveBlindly),
              repeat(background, 4, this::breakSomething));
      try {
        Stream.of("ana", "ben", "eve")
            .map(user -> CompletableFuture.runAsync(() -> operate(user), background))
            .toList()
            .forEach(CompletableFuture::join);
      } finally {
        over = true;
      }
      others.forEach(CompletableFuture::join);
    }
    link.cutAt("nothing says this", Link.Cut.BEFORE_THE_SERVER_HEARS);
    link.up();
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> store.service.sweep() == 0);
  }

  /// What has reached the topic's consumers, as the ids of the dead letters.
  List<String> delivered() {
    return Bus.read(broker.address(), topic).stream()
        .map(record -> new String(record.value(), UTF_8))
        .toList();
  }

  @Override
  public void close() {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      Bus.get(admin.deleteTopics(List.of(topic, topic + "-dlt")).all());
    }
  }

  private void operate(String user) {
    var random = new Random(seed * 31 + user.hashCode());
    for (int act = 0; act < (user.equals("eve") ? 2 : ACTS); act++) {
      String[] command = command(random);
      if (user.equals("eve")) {
        runAndDisturb(random, command);
        continue;
      }
      Ran ran = store.cli(user, command);
      assertThat(ran.err()).doesNotContain("unexpected error");
      if (command[0].equals("settle") && command[2].equals("inbox")) {
        ran.json().stream()
            .filter(line -> line.get("outcome").asText().equals("done"))
            .forEach(line -> paidByHand.add(line.get("id").asText()));
      }
    }
  }

  /// Nobody reopens what was settled, as that would be a person's decision to risk paying twice.
  private static String[] command(Random random) {
    boolean table = random.nextInt(3) > 0;
    String action =
        List.of(
                "revive", "revive", "revive", "skip", "settle", "settle", "reopen", "resolve",
                "runs")
            .get(random.nextInt(9));
    if (action.equals("runs")) {
      return new String[] {
        "runs", random.nextBoolean() ? "stop" : "show", Integer.toString(1 + random.nextInt(20))
      };
    }
    var words =
        new ArrayList<>(
            List.of(
                action,
                "--source",
                table ? "inbox" : "orders",
                "--note",
                "simulated",
                "--yes",
                "--json"));
    switch (action) {
      case "reopen" -> words.addAll(List.of("--state", "skipped"));
      case "resolve" -> words.addAll(List.of("--state", "in-doubt", "--not-sent"));
      default ->
          random
              .ints(1 + random.nextInt(6), 0, LETTERS)
              .forEach(n -> words.addAll(List.of("--id", table ? "ibx_" + (n + 1) : "0:" + n)));
    }
    return words.toArray(String[]::new);
  }

  /// The real program, which is killed or frozen as it sends some step of a batch.
  private void runAndDisturb(Random random, String[] command) {
    Process process = store.process("eve", command);
    Runnable kill = () -> process.destroyForcibly().onExit().join();
    int frozenFor = random.nextInt(8) == 0 ? 11_000 : random.nextInt(1_500);
    Runnable freeze =
        () -> {
          signal("STOP", process);
          rest(frozenFor);
          signal("CONT", process);
        };
    String step = STEPS.get(random.nextInt(3));
    Runnable harm = random.nextBoolean() ? kill : freeze;
    while (process.isAlive() && !isBusy("eve", step)) {
      rest(1);
    }
    harm.run();
    process.onExit().join();
  }

  private boolean isBusy(String user, String step) {
    try {
      return !store
          .admin
          .query(
              "select from pg_stat_activity where usename = ? and (strpos(query, ?) > 0 or state = 'idle in transaction')",
              _ -> true,
              user,
              step)
          .isEmpty();
    } catch (Problem restarting) {
      return false;
    }
  }

  /// Like the real worker it holds its claim without a lock, and so may act on a stale one.
  private void work(Random random) {
    List<PaymentsService.Claim> claims = store.service.claim();
    if (random.nextInt(4) > 0) {
      store.sql(
          "update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE' where status = 'pending'");
      rest(random.nextInt(40));
    } else {
      rest(claims.isEmpty() ? 0 : random.nextInt(900));
      store.service.apply(claims.stream().filter(_ -> random.nextInt(3) == 0).toList());
    }
  }

  private void reviveBlindly(Random random) {
    store.reviveDead(1 + random.nextInt(10));
    rest(random.nextInt(150));
  }

  private void breakSomething(Random random) {
    rest(random.nextInt(600));
    switch (random.nextInt(30)) {
      case 0 -> crashPostgres();
      case 1 -> broker.restart();
      case 2, 3, 4, 5 -> {
        link.down();
        rest(random.nextInt(200));
        link.up();
      }
      default ->
          link.cutAt(
              STEPS.get(random.nextInt(STEPS.size())),
              random.nextBoolean()
                  ? Link.Cut.BEFORE_THE_SERVER_HEARS
                  : Link.Cut.BEFORE_THE_CLIENT_HEARS);
    }
  }

  /// When one of its processes is killed, the server ends them all and recovers from its WAL.
  private void crashPostgres() {
    ProcessHandle.of(
            Long.parseLong(
                store.one("select pid from pg_stat_activity where backend_type = 'walwriter'")))
        .ifPresent(ProcessHandle::destroyForcibly);
    rest(500);
  }

  private CompletableFuture<Void> repeat(Executor threads, int actor, Consumer<Random> act) {
    var random = new Random(seed * 31 + actor);
    return CompletableFuture.runAsync(
        () -> {
          while (!over) {
            try {
              act.accept(random);
            } catch (Problem serverIsDown) {
              rest(100);
            }
          }
        },
        threads);
  }

  private static void signal(String name, Process process) {
    try {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().onExit().join();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void rest(int millis) {
    LockSupport.parkNanos(millis * 1_000_000L);
  }
}
