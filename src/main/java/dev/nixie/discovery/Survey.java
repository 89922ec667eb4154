package dev.nixie.discovery;

import dev.nixie.letter.Letter;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;

/// A server that has answered, and what may be dead letters on it.
///
/// @param connection its keys in a profile, with no password
/// @param title what it is, such as `PostgreSQL 17 at db:5432/economy`
/// @param others the rest of its tables or topics
public record Survey(
    Map<String, String> connection, String title, List<Candidate> candidates, List<String> others) {
  /// A table or topic.
  ///
  /// @param what its preset, or why it is suspected
  /// @param count in words, as it may be a lower bound or unknown
  /// @param source its keys in a profile; empty for a table that needs a mapping first
  public record Candidate(String name, String what, String count, Map<String, Object> source) {}

  /// What a mapping would show and do.
  ///
  /// @param sql by action, the statement that it runs
  public record Preview(String count, List<Letter> letters, Map<String, String> sql) {}

  public ServerKind kind() {
    return ServerKind.of(connection.keySet());
  }

  /// A name for a profile that begins with it: the database's, or the broker's host.
  public String name() {
    String name =
        isDatabase()
            ? title.replaceFirst(" via .*", "").replaceFirst(".*/", "")
            : connection
                .getOrDefault(Words.name(kind()), "")
                .replaceFirst("^\\w+://(.*@)?", "")
                .replaceFirst("[:,/].*", "");
    return name.replaceAll("[^\\p{L}\\d._-]+", "-");
  }

  public boolean isDatabase() {
    return kind() == ServerKind.POSTGRES;
  }
}
