package dev.nixie.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.db.Database;
import dev.nixie.payload.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/// A small stand-in for the service that owns the inbox. Like the real one it claims rows without
/// keeping a lock, and moves the money and writes the status in separate commits.
public final class PaymentsService {
  private static final int SWEEP = 100;

  /// A row as the worker holds it in memory, which may be stale by the time that it is applied.
  public record Claim(String id, String operation) {}

  private final Database database;

  public PaymentsService(Database database) {
    this.database = database;
  }

  public void createTables() {
    write(resource("service.sql"));
  }

  /// Adds dead rows, the same ones for the same numbers.
  ///
  /// @param past whether they arrived over the last three hours, or just now
  public void addDeadRows(int first, int last, boolean past) {
    double stretch = past ? 1 : 0;
    for (int from = first; from <= last; from += 50_000) {
      String sql = "select setseed(1 / ?::float);" + resource("incident.sql");
      write(sql, from, from, Math.min(last, from + 49_999), stretch, stretch);
    }
  }

  /// Gives some dead rows a receipt, as when two overlapping sweeps both take a row.
  public void postSomeDeadRows() {
    List<Claim> some =
        claims(
            "status = 'dead' and dead_letter_reason = 'PROVIDER.FAILURE' and key like '%777'"
                + " order by key limit 3");
    database.transaction(() -> post(some));
  }

  /// One sweep of the worker. Returns how many rows it took.
  public int sweep() {
    List<Claim> claims = claim();
    apply(claims);
    return claims.size();
  }

  public List<Claim> claim() {
    return claims("status = 'pending' order by received_at limit " + SWEEP);
  }

  public void apply(List<Claim> claims) {
    var good = new ArrayList<Claim>();
    for (Claim claim : claims) {
      String fault = fault(claim.operation());
      if (fault == null) {
        good.add(claim);
      } else {
        write(
            "update inbox set status = 'dead', dead_letter_reason = ?, attempts = ?"
                + " where id = ? and status = 'pending'",
            fault,
            fault.equals("PROVIDER.FAILURE") ? 9 : 0,
            claim.id());
      }
    }
    if (!good.isEmpty()) {
      database.transaction(() -> post(good));
      write(
          "update inbox set status = 'applied' where id = any(?) and status = 'pending'",
          (Object) good.stream().map(Claim::id).toArray(String[]::new));
    }
  }

  /// Posts each operation whose key is unclaimed. A null receipt counts as unclaimed.
  private boolean post(List<Claim> claims) {
    database.execute(
        """
        with ops as (
          select op, 'txn_' || gen_random_uuid() as txn from unnest(?::text[]::jsonb[]) op),
        won as (
          insert into idempotency as d (key, transaction)
          select op ->> 'idempotencyKey', jsonb_build_object('id', txn) from ops order by 1
          on conflict (key) do update set transaction = excluded.transaction
            where d.transaction is null
          returning d.transaction ->> 'id' as txn)
        insert into postings select txn, op ->> 'userId', op ->> 'amount' from ops join won using (txn)
        """,
        (Object) claims.stream().map(Claim::operation).toArray(String[]::new));
    return true;
  }

  /// The code that this operation dies with, or null.
  private static @Nullable String fault(String operation) {
    Map<String, Json> fields = Json.parse(operation).members();
    Function<String, String> field =
        name -> fields.containsKey(name) ? fields.get(name).scalar() : "";
    String kind = field.apply("kind");
    String amount = field.apply("amount");
    if (field.apply("idempotencyKey").isEmpty()
        || !Set.of("topUp", "clawback", "settlePayout", "reversePayout").contains(kind)) {
      return "OP.MALFORMED";
    } else if (kind.endsWith("Payout")) {
      return null;
    } else if (!amount.matches("[A-Z]+:\\d+(\\.\\d\\d?)?")
        || (kind.equals("topUp") && !fields.containsKey("source"))) {
      return "PROVIDER.FAILURE";
    } else if (!amount.startsWith("CREDIT:")) {
      return "OP.MALFORMED";
    }
    return amount.matches("CREDIT:[0.]+") ? "MONEY.INVALID_AMOUNT" : null;
  }

  private List<Claim> claims(String where) {
    return database.query(
        "select id, operation from inbox where " + where,
        row -> new Claim(row.getString(1), row.getString(2)));
  }

  private void write(String sql, Object... parameters) {
    database.transaction(() -> database.query(sql, _ -> true, parameters));
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString("/dev/nixie/demo/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
