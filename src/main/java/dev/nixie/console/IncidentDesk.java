package dev.nixie.console;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.problem.Problem;
import dev.nixie.review.Census;
import dev.nixie.review.Incident;
import dev.nixie.triage.Field;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// The use cases of incidents.
public final class IncidentDesk {
  private final Console console;
  private final AuditLog log;

  IncidentDesk(Console console, AuditLog log) {
    this.console = console;
    this.log = log;
  }

  /// Oldest first.
  public List<Incident> all() {
    log.access().requireRead();
    return Incident.all(log.reader());
  }

  public Optional<Incident> current() {
    return all().stream().filter(one -> one.closed() == null).findFirst();
  }

  /// By its number or its ticket.
  public Incident named(String name) {
    return all().reversed().stream()
        .filter(one -> name.equals(Long.toString(one.id())) || name.equalsIgnoreCase(one.ticket()))
        .findFirst()
        .orElseThrow(
            () -> new Problem("There is no incident " + name + ". `nixie incident` lists them."));
  }

  public Incident open(String title, String ticket) {
    current()
        .ifPresent(other -> {
          throw new Problem(other.name() + " is open already. Close it first.");
        });
    append(Line.INCIDENT_OPEN, title, ticket.strip());
    count();
    return required();
  }

  public void note(String text) {
    requireNonNull(required());
    append(Line.NOTE, text, "");
  }

  public void close(String note) {
    requireNonNull(required());
    count();
    append(Line.INCIDENT_CLOSE, note.isBlank() ? "Closed." : note, "");
  }

  /// Reads the sources and records their groups. A count that lacks a source would mislead, so then
  /// there is none.
  public void count() {
    var failures = new ArrayList<Problem>();
    Matches open = console.read(Selection.UNHANDLED, failures::add);
    if (failures.isEmpty()) {
      record(open);
    }
  }

  /// Records the groups, if an incident is open and nobody has done so lately.
  void countIfDue() {
    if (Incident.all(log.reader()).stream().anyMatch(one -> one.closed() == null)
        && !log.reader().hasLately(Line.CENSUS, Census.EVERY)) {
      record(console.board().select(Selection.UNHANDLED));
    }
  }

  private void record(Matches open) {
    log.append(
        Line.CENSUS,
        Census.describe(open.groups(Field.REASON, Instant.now()), console.origins("")));
  }

  private Incident required() {
    return current()
        .orElseThrow(
            () -> new Problem("No incident is open. Open one with `nixie incident open TITLE`."));
  }

  private void append(String action, String text, String ticket) {
    if (text.isBlank() || text.length() + ticket.length() > 10_000) {
      throw new Problem("Write a title or note, of 10,000 characters at most.");
    }
    log.access().requireWrite();
    log.append(action, Body.here("", "").saying(text.strip(), ticket, List.of(), false));
  }
}
