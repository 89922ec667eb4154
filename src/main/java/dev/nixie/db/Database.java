package dev.nixie.db;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.pool.HikariPool;
import dev.nixie.secret.Passwords;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/// One PostgreSQL database. It connects on first use, and again after an outage.
///
/// Every setting is local to its transaction and no session lock is taken, as PgBouncer needs.
public final class Database implements AutoCloseable {
  /// Reads one row of a result.
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /// Takes one row of a result.
  @FunctionalInterface
  public interface RowSink {
    void accept(ResultSet row) throws SQLException;
  }

  private static final String LOCK_TIMEOUT = "2s";

  /// A frozen workstation must not keep locks: the server ends a session that stops talking in a
  /// transaction, or stops reading its result. No query takes more than one core.
  private static final String LIMITS =
      """
      select set_config('lock_timeout', '%s', true), set_config('statement_timeout', '30s', true),
        set_config('idle_in_transaction_session_timeout', '10s', true),
        set_config('tcp_user_timeout', '10s', true), set_config('jit', 'off', true),
        set_config('max_parallel_workers_per_gather', '0', true)
      """
          .formatted(LOCK_TIMEOUT);

  /// Sent with the query, so both share one implicit transaction and one round trip.
  private static final String READ = LIMITS + ", set_config('transaction_read_only', 'on', true);";

  private static final String BEGIN = "set transaction isolation level read committed;" + LIMITS;

  private static final int COPY_HEADER = 19;

  private final ScopedValue<Connection> current = ScopedValue.newInstance();
  private final String name;
  private final Address address;
  private final Passwords passwords;
  private @Nullable HikariDataSource pool;
  private boolean closed;

  public Database(String name, Address address, Passwords passwords) {
    this.passwords = passwords;
    this.name = name;
    this.address = address;
  }

  public String name() {
    return name;
  }

  public Address address() {
    return address;
  }

  /// The rows of the last statement that returns any. Outside a [#transaction] it is read-only. A
  /// `String[]`, `int[]` or `byte[][]` is bound as an array.
  public <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    var rows = new ArrayList<T>();
    forEach(sql, row -> rows.add(reader.read(row)), parameters);
    return rows;
  }

  /// Like [#query]. The sink runs once the server has finished, so a slow one holds nothing there.
  public void forEach(String sql, RowSink sink, @Nullable Object... parameters) {
    try {
      if (current.isBound()) {
        run(current.get(), sql, sink, parameters);
      } else {
        try (Connection connection = connect()) {
          run(connection, READ + sql, sink, parameters);
        }
      }
    } catch (SQLException e) {
      throw SqlProblem.of(e, name, address);
    }
  }

  /// The tuples of a read-only query in binary `COPY` format, which costs both ends the least.
  ///
  /// @param first statements to run before it, in its transaction
  public List<ByteBuffer> copy(String first, String select) {
    var tuples = new ArrayList<ByteBuffer>();
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      run(connection, READ + first, _ -> {});
      String sql = connection.nativeSQL("copy (" + select + ") to stdout (format binary)");
      CopyOut out = connection.unwrap(PGConnection.class).getCopyAPI().copyOut(sql);
      for (byte[] message = out.readFromCopy(); message != null; message = out.readFromCopy()) {
        tuples.add(ByteBuffer.wrap(message));
      }
      connection.commit();
    } catch (SQLException e) {
      throw SqlProblem.of(e, name, address);
    }
    // The header shares the first message, and the trailer is the last.
    tuples.getFirst().position(COPY_HEADER);
    tuples.removeLast();
    return tuples;
  }

  public void execute(String sql, @Nullable Object... parameters) {
    forEach(sql, _ -> {}, parameters);
  }

  /// Tells this database from every other, whatever host name or tunnel leads to it.
  public String fingerprint() {
    String sql = "select system_identifier || '/' || current_database() from pg_control_system()";
    return query(sql, row -> row.getString(1)).getFirst();
  }

  /// A statement for a [#transaction] that gives up on a lock long before the server looks for a
  /// deadlock, and could make the service its victim.
  public static String impatient(String sql) {
    return "set local lock_timeout = '50ms';%s\n; set local lock_timeout = '%s'"
        .formatted(sql, LOCK_TIMEOUT);
  }

  public boolean inTransaction() {
    return current.isBound();
  }

  /// Commits the work, or none of it. A call from inside another joins that one.
  public <T> T transaction(Supplier<T> work) {
    if (current.isBound()) {
      return work.get();
    }
    // The pool rolls back whatever is left uncommitted.
    try (Connection connection = connect()) {
      connection.setAutoCommit(false);
      run(connection, BEGIN, _ -> {});
      T result = ScopedValue.where(current, connection).call(work::get);
      connection.commit();
      return result;
    } catch (SQLException e) {
      throw SqlProblem.of(e, name, address);
    }
  }

  private static void run(
      Connection connection, String sql, RowSink sink, @Nullable Object... parameters)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      ResultSet last = null;
      boolean rows = statement.execute();
      while (rows || statement.getUpdateCount() != -1) {
        last = rows ? statement.getResultSet() : last;
        rows = statement.getMoreResults(Statement.KEEP_CURRENT_RESULT);
      }
      while (last != null && last.next()) {
        sink.accept(last);
      }
    }
  }

  private Connection connect() throws SQLException {
    return pool().getConnection();
  }

  private synchronized HikariDataSource pool() throws SQLException {
    if (closed) {
      throw new SQLException("closed", "08003");
    }
    if (pool == null) {
      pool = logIn();
    }
    return pool;
  }

  private HikariDataSource logIn() throws SQLException {
    try {
      return passwords.logIn(
          address.account(),
          this::open,
          e ->
              e.getCause() instanceof SQLException cause
                  && SqlProblem.isPassword(cause.getSQLState(), cause.getMessage()));
    } catch (HikariPool.PoolInitializationException e) {
      throw e.getCause() instanceof SQLException cause ? cause : new SQLException(e);
    }
  }

  private HikariDataSource open(@Nullable String password) {
    var config = new HikariConfig();
    config.setJdbcUrl(address.url());
    config.setDataSourceProperties(address.properties());
    if (password != null) {
      config.addDataSourceProperty("password", password);
    }
    config.addDataSourceProperty("ApplicationName", "nixie");
    config.addDataSourceProperty("prepareThreshold", "0");
    config.addDataSourceProperty("connectTimeout", "5");
    config.addDataSourceProperty("socketTimeout", "60");
    config.addDataSourceProperty("tcpKeepAlive", "true");
    config.setMaximumPoolSize(8);
    config.setMinimumIdle(1);
    config.setConnectionTimeout(5_000);
    config.setValidationTimeout(2_000);
    return new HikariDataSource(config);
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (pool != null) {
      pool.close();
    }
  }
}
