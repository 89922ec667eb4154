package dev.nixie.demo;

import dev.nixie.console.Console;
import dev.nixie.db.Database;
import dev.nixie.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/// The demo's servers, with their incident and their running workers.
public final class Demo implements AutoCloseable {
  private static final String OPERATOR = "ops_ic";

  /// Long enough to see a revived row as sent before it is confirmed.
  private static final int SWEEP_SECONDS = 2;

  private static final int ARRIVAL_SECONDS = 12;
  private static final int ORDERS = 260;

  private final LocalPostgres postgres = new LocalPostgres();
  private final Database database = postgres.connect("postgres", "postgres");
  private final PaymentsService service = new PaymentsService(database);
  private final LocalKafka kafka = postgres.withBroker(LocalKafka::new);
  private final ShippingService shipping = new ShippingService(kafka, database);
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().factory());

  /// Returns the profile's file.
  ///
  /// @param open opens a profile
  /// @param arrivals whether new rows keep dying
  public Path begin(int rows, boolean arrivals, Function<Path, Console> open) {
    service.createTables();
    run("create role " + OPERATOR + " login");

    try (Console console = open.apply(writeProfile(false))) {
      run(console.audit().setUpSql() + "grant nixie_operator to " + OPERATOR);
      new Yesterday(database, service, console).play();
    }
    service.addDeadRows(1, rows, true);
    service.postSomeDeadRows();
    shipping.sufferOutage(Math.min(rows, ORDERS));
    run("grant select on shipments to nixie_viewer; analyze");
    every(SWEEP_SECONDS, service::sweep);
    every(SWEEP_SECONDS, shipping::sweep);
    if (arrivals) {
      var last = new AtomicInteger(rows);
      every(ARRIVAL_SECONDS, () -> service.addDeadRows(last.incrementAndGet(), last.get(), false));
    }
    return writeProfile(true);
  }

  /// So many more orders die, of the same outage.
  public void failOrders(int orders) {
    shipping.sufferOutage(orders);
  }

  /// A folder that goes when the demo does.
  public Path folder() {
    return postgres.folder();
  }

  @Override
  public void close() {
    timer.close();
    shipping.close();

    database.close();
    postgres.close();
  }

  private Path writeProfile(boolean withOrders) {
    Path file = folder().resolve("demo.yaml");
    try {
      return Files.writeString(
          file,
          """
          name: demo
          connections:
            store: { postgres: "%s" }
            bus: { kafka: "%s" }
          audit: store
          sources:
            inbox: { connection: store, preset: inbox }
            orders:
              connection: bus
              topic: orders-dlt
              target: orders
              payload:
                amount: { at: /total, pattern: '(?<unit>[A-Z]+) (?<value>[0-9.]+)' }
              confirm:
                connection: store
                field: /orderId
                sql: select 'shipped as parcel ' || parcel from shipments where order_id = letter.value
          """
              .formatted(postgres.url(OPERATOR, "postgres"), kafka.address())
              .replaceFirst("(?s)  orders:.*", withOrders ? "$0" : ""));
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }

  private void run(String sql) {
    database.transaction(() -> database.query(sql, _ -> true));
  }

  /// A failed turn, as when a row is locked, is simply made again at the next.
  @SuppressWarnings("FutureReturnValueIgnored")
  private void every(int seconds, Runnable job) {
    timer.scheduleWithFixedDelay(
        () -> new FutureTask<>(job, true).run(), seconds, seconds, TimeUnit.SECONDS);
  }
}
