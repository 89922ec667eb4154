package dev.nixie.db;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;

/// A database error as one plain sentence and a way forward.
public final class SqlProblem extends Problem {
  private static final long serialVersionUID = 1L;

  private final String state;
  private final String serverSaid;

  private SqlProblem(String message, String state, String serverSaid, SQLException cause) {
    super(message, cause);
    this.state = state;
    this.serverSaid = serverSaid;
  }

  static SqlProblem of(SQLException error, String name, Address address) {
    // The pool reports its own timeout, with the real failure as the cause.
    SQLException real = error.getCause() instanceof SQLException inner ? inner : error;
    String state = requireNonNullElse(real.getSQLState(), "08000");
    // Only the primary message: a detail can quote a whole row.
    String said =
        real instanceof PSQLException pg && pg.getServerErrorMessage() != null
            ? String.valueOf(pg.getServerErrorMessage().getMessage())
            : String.valueOf(real.getMessage());
    String where = name + " (" + address + ")";
    for (Throwable cause = real; cause != null; cause = cause.getCause()) {
      if (cause instanceof SshSockets.Failure) {
        return new SqlProblem(
            "Cannot reach %s. ssh said: %s Check that ssh logs in there without asking."
                .formatted(where, Words.clipped(String.valueOf(cause.getMessage()), 300)),
            "08001",
            said,
            error);
      }
    }
    return new SqlProblem(explain(state, said, where, address.user()), state, said, error);
  }

  private static String explain(String state, String said, String where, String user) {
    if (isPassword(state, said)) {
      return "The password for %s on %s is wrong or missing. Put it in ~/.pgpass or in PGPASSWORD."
          .formatted(user, where);
    } else if (state.startsWith("08") && said.matches("(?s).*(SSL|could not be verified).*")) {
      return "Cannot open a verified TLS connection to %s: %s Set sslrootcert or sslmode in its URL."
          .formatted(where, said);
    } else if (isLost(state)) {
      return "Cannot reach %s. Check that it is up, and the host, port and any VPN or tunnel."
          .formatted(where);
    }
    return switch (state) {
      case "28000", "3D000" ->
          "%s refused the login: %s. Check the user and database in the profile."
              .formatted(where, said);
      case "42501" ->
          "%s lacks a grant on %s: %s. Give your DBA the SQL from `nixie audit init --print`."
              .formatted(user, where, said);
      case "25006" ->
          "%s is read-only: %s. Point the profile at the primary.".formatted(where, said);
      case "55P03", "57014" ->
          "%s is too busy to answer in time: %s. Try again shortly.".formatted(where, said);
      default -> "%s answered: %s.".formatted(where, said);
    };
  }

  static boolean isPassword(@Nullable String state, @Nullable String said) {
    return "28P01".equals(state)
        || (String.valueOf(state).startsWith("08")
            && String.valueOf(said).matches("(?is).*(password|SASL authentication failed).*"));
  }

  private static boolean isLost(String state) {
    return state.startsWith("08") || state.startsWith("57P") || state.equals("25P03");
  }

  /// The SQLSTATE.
  public String state() {
    return state;
  }

  public String serverSaid() {
    return serverSaid;
  }

  public boolean isLockTimeout() {
    return state.equals("55P03");
  }

  /// Whether the last statement may have taken effect unheard.
  public boolean connectionLost() {
    return isLost(state);
  }
}
