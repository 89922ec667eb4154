package dev.nixie.source.postgres;

import dev.nixie.db.Database;
import dev.nixie.source.Finding;
import java.util.ArrayList;
import java.util.List;

/// Checks a PostgreSQL connection: what answers, and who Nixie is there.
public final class ServerDoctor {
  private record Facts(
      String version,
      boolean replica,
      boolean readOnly,
      boolean superuser,
      boolean tls,
      String others) {}

  private ServerDoctor() {}

  /// `PostgreSQL 17.2 at db:5432/economy`. Throws a [Problem] where it does not answer.
  public static String title(Database database) {
    return "PostgreSQL " + facts(database).version() + " at " + database.address();
  }

  public static List<Finding> examine(Database database) {
    Facts facts = facts(database);
    String user = database.address().user();
    var findings =
        new ArrayList<>(
            List.of(
                Finding.fine(
                    "%s answers to %s%s."
                        .formatted(title(database), user, facts.tls() ? ", over TLS" : ""))));
    if (facts.replica()) {
      findings.add(
          Finding.warning(
              "It is a read replica: what you see may lag, and no action can be taken. Point the profile at the primary."));
    } else if (facts.readOnly()) {
      findings.add(
          Finding.warning(
              "Its transactions are read-only for this login, so no action can be taken."));
    }
    if (facts.superuser()) {
      findings.add(
          Finding.warning(
              user
                  + " is a superuser, and could rewrite the audit log. Use a login of your own with the role nixie_operator."));
    }
    if (!facts.others().isEmpty()) {
      findings.add(
          Finding.warning(
              "%s looks like a shared login: %s is using it too. The log could not tell you apart."
                  .formatted(user, facts.others())));
    }
    database.address().weakness().ifPresent(why -> findings.add(Finding.warning(why)));
    return findings;
  }

  private static Facts facts(Database database) {
    return database
        .query(
            """
            select split_part(current_setting('server_version'), ' ', 1), pg_is_in_recovery(),
              current_setting('default_transaction_read_only') = 'on', (select rolsuper from pg_roles where rolname = session_user),
              (select ssl from pg_stat_ssl where pid = pg_backend_pid()),
              coalesce((select string_agg(distinct coalesce(nullif(application_name, ''), 'another program'), ', ') from pg_stat_activity
                        where usename = session_user and backend_type = 'client backend' and application_name not in ('nixie', 'psql')), '')
            """,
            row ->
                new Facts(
                    row.getString(1),
                    row.getBoolean(2),
                    row.getBoolean(3),
                    row.getBoolean(4),
                    row.getBoolean(5),
                    row.getString(6)))
        .getFirst();
  }
}
