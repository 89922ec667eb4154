package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.db.Database;
import dev.nixie.db.SqlProblem;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.commons.io.IOUtils;

/// Creates the log. Nothing else in Nixie runs DDL.
public final class AuditSchema {
  public static final String VIEWER = "nixie_viewer";
  public static final String OPERATOR = "nixie_operator";

  private final Database database;

  AuditSchema(Database database) {
    this.database = database;
  }

  public static String tablesSql() {
    return resource("1.sql");
  }

  /// Safe to run again.
  public static String rolesSql() {
    return resource("roles.sql");
  }

  public void createTables() {
    run(tablesSql());
  }

  /// False where this login may not create roles, or does not own the log.
  public boolean createRoles() {
    try {
      run(rolesSql());
      return true;
    } catch (SqlProblem e) {
      if (e.state().equals("42501")) {
        return false;
      }
      throw e;
    }
  }

  private void run(String sql) {
    database.transaction(() -> database.query(sql, _ -> true));
  }

  private static String resource(String name) {
    try {
      return IOUtils.resourceToString("/dev/nixie/audit/" + name, UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
