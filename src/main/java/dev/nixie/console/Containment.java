package dev.nixie.console;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import java.util.List;
import java.util.Optional;

/// The switch that keeps every autopilot from acting. It is in the log, so it holds for all.
public final class Containment {
  private final AuditLog log;

  Containment(AuditLog log) {
    this.log = log;
  }

  /// The entry that threw it, while it is thrown.
  public Optional<Line> thrown() {
    List<Line> turns = log.reader().since(0, Line.CONTAIN, Line.RELEASE);
    return turns.isEmpty()
        ? Optional.empty()
        : Optional.of(turns.getLast()).filter(line -> line.action().equals(Line.CONTAIN));
  }

  public void set(boolean contained, String note) {
    log.access().requireWrite();
    log.append(contained ? Line.CONTAIN : Line.RELEASE, Body.here("", "").noting(note));
  }
}
