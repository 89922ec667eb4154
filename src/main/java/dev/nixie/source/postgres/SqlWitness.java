package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import dev.nixie.source.Witness;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Gatherers;

/// A source's `confirm` block: one read-only SQL expression over `letter.value`.
public final class SqlWitness implements Witness {
  private static final int PAGE = 5_000;

  private final Database database;
  private final String field;
  private final Sql check;

  public SqlWitness(Database database, Setting confirm) {
    confirm.only("connection", "field", "sql");
    this.database = database;
    this.field = PayloadRules.pointer(confirm.get("field")).toString();
    this.check = Sql.of(confirm.get("sql"));
  }

  @Override
  public String field() {
    return field;
  }

  /// Null, false, zero and empty text are all "no", so that `exists` and `count` both work.
  @Override
  public Map<String, String> evidence(Collection<String> values) {
    String sql =
        """
        select value, case when said = 'true' then 'the check holds' else said end
        from (select value, %s::text as said from unnest(?::text[]) letter (value) offset 0) checked
        where said not in ('', '0', 'false')
        """
            .formatted(check);
    var found = new HashMap<String, String>();
    try {
      values.stream()
          .filter(value -> value.indexOf(0) < 0)
          .gather(Gatherers.windowFixed(PAGE))
          .forEach(page ->
              database.forEach(
                  sql,
                  row -> found.put(row.getString(1), row.getString(2)),
                  (Object) page.toArray(String[]::new)));
    } catch (SqlProblem e) {
      throw e.state().matches("2[125].*|42.*")
          ? check.from().problem("this check fails: " + e.serverSaid() + ".")
          : e;
    }
    return found;
  }
}
