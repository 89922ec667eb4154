package dev.nixie.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which lines of the log to read. An empty field matches everything.
///
/// @param identities of sources
/// @param text sought in the letter's id and details, the note, the reference and the login
public record AuditFilter(
    List<String> identities,
    List<String> ids,
    String user,
    String action,
    String text,
    @Nullable Instant since,
    @Nullable Instant until) {
  public static final AuditFilter ALL =
      new AuditFilter(List.of(), List.of(), "", "", "", null, null);
}
