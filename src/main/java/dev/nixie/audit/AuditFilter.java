package dev.nixie.audit;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Which lines of the log to read. An empty field matches everything.
///
/// @param identity of a source
/// @param text sought in the letter's id and details, the note, the reference and the login
public record AuditFilter(
    String identity,
    List<String> ids,
    String user,
    String action,
    String text,
    @Nullable Instant since,
    @Nullable Instant until) {
  public static final AuditFilter ALL = new AuditFilter("", List.of(), "", "", "", null, null);
}
