package dev.nixie.source.probectl;

import dev.nixie.db.Database;
import java.util.Set;

/// probectl's `agents` table, read as probectl reads it for one tenant. Nothing is written, not
/// even the heartbeat that probectl's own lookup leaves.
public record AgentRegistry(Database database) {
  /// The role counts where it exists. A siloed tenant's schema comes before `public`, and is passed
  /// over where there is none.
  private static final String SQL =
      """
      select set_config('role', rolname, true) from pg_roles where rolname = 'probectl_app';
      select set_config('search_path', ?, true), set_config('probectl.tenant_id', ?, true);
      select id::text from agents where id = any(?::text[]::uuid[]) and tenant_id::text = ?
      """;

  /// Those of the agents that the tenant has. The query names the tenant too, since some logins
  /// bypass row security.
  ///
  /// @param tenant a UUID in lower case, like the agents
  Set<String> agentsOf(String tenant, Set<String> agents) {
    String path = "t_" + tenant.replace("-", "") + ", public";
    return Set.copyOf(
        database.query(
            SQL, row -> row.getString(1), path, tenant, agents.toArray(String[]::new), tenant));
  }
}
