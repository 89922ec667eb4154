package dev.nixie.simulation;

import static dev.nixie.simulation.Saboteur.rest;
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
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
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
  private static final int ACTS = 7;
  private static final List<String> OPERATORS = List.of("ana", "ben", "eve");

  final Store store;
  final String topic;
  final Saboteur saboteur;

  /// The rows that an operator paid by hand, on being told that they were settled.
  final Set<String> paidByHand = ConcurrentHashMap.newKeySet();

  private final LocalKafka broker;
  private final long seed;
  private final Map<String, Link> links = new HashMap<>();

  /// The service moves only as often as the operators do, lest it empty the table before them.
  private final List<Semaphore> turns = Stream.generate(() -> new Semaphore(0)).limit(3).toList();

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
          .forEach(n ->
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
    OPERATORS.forEach(user -> links.put(user, store.throughLink(user)));
    saboteur = new Saboteur(store, broker, () -> turns.forEach(Semaphore::release));
  }

  void pass() {
    try (ExecutorService background = Executors.newCachedThreadPool()) {
      var others =
          List.of(
              repeat(background, 0, this::work),
              repeat(background, 1, this::work),
              repeat(background, 2, this::reviveBlindly));
      try {
        OPERATORS.stream()
            .map(user -> CompletableFuture.runAsync(() -> operate(user), background))
            .toList()
            .forEach(CompletableFuture::join);
      } finally {
        over = true;
        turns.forEach(Semaphore::release);
      }
      others.forEach(CompletableFuture::join);
    }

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

  /// One of eve's acts is in a process of its own.
  private void operate(String user) {
    var random = new Random(seed * 31 + user.hashCode());
    Link link = links.get(user);
    int alone = user.equals("eve") ? random.nextInt(3) : -1;
    for (int act = 0; act < ACTS; act++) {
      String[] command = command(random, act == alone);
      if (act == alone) {
        saboteur.harm(random, link, () -> store.process(user, command), this::takeOver);
        continue;
      }
      Ran ran = saboteur.disturb(random, link, () -> cli(user, command));
      if (command[0].equals("settle") && command[2].equals("inbox")) {
        ran.json().stream()
            .filter(line -> line.get("outcome").asText().equals("done"))
            .forEach(line -> paidByHand.add(line.get("id").asText()));
      }
    }
  }

  private Ran cli(String user, String... command) {
    Ran ran = store.cli(user, command);
    assertThat(ran.err()).doesNotContain("unexpected error");
    return ran;
  }

  /// As from a jump host.
  private void takeOver() {
    cli("eve", "runs", "resume", unfinishedRun(), "--yes");
  }

  private String unfinishedRun() {
    return await()
        .pollDelay(Duration.ZERO)
        .ignoreExceptions()
        .until(
            () ->
                store.one(
                    "select coalesce(min(id), 1) from nixie.run where state not in ('stopped', 'done')"),
            _ -> true);
  }

  /// Nobody reopens what was settled, as that would be a person's decision to risk paying twice.
  private String[] command(Random random, boolean plain) {
    boolean table = random.nextInt(3) > 0;
    String action =
        List.of(
                "revive", "revive", "revive", "skip", "settle", "settle", "reopen", "resolve",
                "runs")
            .get(random.nextInt(plain ? 6 : 9));
    if (action.equals("runs")) {
      return new String[] {
        "runs", random.nextBoolean() ? "stop" : "resume", unfinishedRun(), "--yes"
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

  /// Like the real worker it holds its claim without a lock, and so may act on a stale one.
  private void work(Random random) {
    List<PaymentsService.Claim> claims = store.service.claim();
    if (random.nextInt(4) > 0) {
      store.sql(
          "update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE' where status = 'pending'");

    } else {
      rest(claims.isEmpty() ? 0 : random.nextInt(900));
      store.service.apply(claims.stream().filter(_ -> random.nextInt(3) == 0).toList());
    }
  }

  private void reviveBlindly(Random random) {
    store.reviveDead(1 + random.nextInt(8));
  }

  private CompletableFuture<Void> repeat(Executor threads, int actor, Consumer<Random> act) {
    var random = new Random(seed * 31 + actor);
    return CompletableFuture.runAsync(
        () -> {
          while (!over) {
            try {
              turns.get(actor).acquireUninterruptibly();
              rest(random.nextInt(60));
              act.accept(random);
            } catch (Problem serverIsDown) {
              rest(100);
            }
          }
        },
        threads);
  }
}
