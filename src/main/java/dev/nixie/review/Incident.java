package dev.nixie.review;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Line;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An incident. What is logged between its two entries belongs to it.
public record Incident(Line opened, @Nullable Line closed) {
  /// Every incident, oldest first. Of two that were opened at once, the first counts.
  public static List<Incident> all(AuditReader log) {
    var all = new ArrayList<Incident>();
    for (Line line : log.since(0, Line.INCIDENT_OPEN, Line.INCIDENT_CLOSE)) {
      boolean open = !all.isEmpty() && all.getLast().closed == null;
      if (line.action().equals(Line.INCIDENT_OPEN) != open) {
        all.add(open ? new Incident(all.removeLast().opened, line) : new Incident(line, null));
      }
    }
    return all;
  }

  public long id() {
    return opened.seq();
  }

  public String ticket() {
    return opened.body().ref();
  }

  /// `INC-7 · Top-ups missing`.
  public String name() {
    return Words.dotted(ticket(), opened.body().note());
  }

  public Period period() {
    return new Period(name(), opened.at(), closed == null ? null : closed.at().plusNanos(1_000));
  }

  /// A stretch of time to review.
  ///
  /// @param until exclusive; null for now
  public record Period(String title, Instant since, @Nullable Instant until) {
    /// One that a person gives, for the profile of this name.
    public static Period typed(String profile, Instant since, @Nullable Instant until) {
      if (until != null && until.isBefore(since)) {
        throw new Problem("The period ends before it begins.");
      }
      return new Period("Review of " + profile, since, until);
    }
  }
}
