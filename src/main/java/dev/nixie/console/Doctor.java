package dev.nixie.console;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.AuditSchema;
import dev.nixie.problem.Problem;
import dev.nixie.source.Finding;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Supplier;

/// Checks that a profile can do its job, and says how to mend what cannot. It changes nothing.
public final class Doctor {
  private final Map<String, Supplier<List<Finding>>> connections;
  private final List<Feed> feeds;
  private final AuditLog log;

  Doctor(Map<String, Supplier<List<Finding>>> connections, List<Feed> feeds, AuditLog log) {
    this.connections = connections;
    this.feeds = feeds;
    this.log = log;
  }

  /// By what was checked. A failure that has been reported is not repeated.
  public SequencedMap<String, List<Finding>> examine() {
    var checks = new LinkedHashMap<String, Supplier<List<Finding>>>();
    connections.forEach((name, check) -> checks.put("Connection " + name, check));
    checks.put("Audit log", this::log);
    feeds.forEach(feed ->
        checks.put(
            "Source " + feed.name(),
            () ->
                feed.origins("").isEmpty()
                    ? List.of(Finding.warning(Words.capitalised(Feed.NOTHING)))
                    : feed.origins("").stream()
                        .flatMap(origin -> origin.source().examine().stream())
                        .distinct()
                        .toList()));
    var findings = new LinkedHashMap<String, List<Finding>>();
    var said = new HashSet<Finding>();
    checks.forEach((subject, check) -> {
      try {
        findings.put(subject, check.get());
      } catch (Problem e) {
        findings.put(
            subject,
            List.of(
                said.add(Finding.of(e))
                    ? Finding.of(e)
                    : Finding.warning("Not checked, because of the failure above.")));
      }
    });
    return findings;
  }

  private List<Finding> log() {
    Access access = log.access();
    String grant =
        "grant " + AuditSchema.OPERATOR + " to \"" + access.user().replace("\"", "\"\"") + "\";\n";
    var findings = new ArrayList<Finding>();
    findings.add(
        switch (access.level()) {
          case OPERATOR ->
              Finding.fine(
                  "It has "
                      + Words.number(access.head().seq())
                      + " entries, and "
                      + access.user()
                      + " may write to it.");
          case VIEWER, UNREADABLE -> new Finding(Finding.Level.WARNING, access.why(), grant);
          case NOWHERE, ABSENT -> Finding.warning(access.why());
          case DOWN, SHRUNK -> new Finding(Finding.Level.FAILURE, access.why(), "");
        });
    if (access.canRead()) {
      List<String> people = log.reader().people(access.user());
      if (people.size() > 1) {
        findings.add(
            Finding.warning(
                "%s is a shared login: %s have written as it. Give each person their own."
                    .formatted(access.user(), Words.clipped(Words.list(people), 200))));
      }
      if (log.reader().isOwner()) {
        findings.add(
            Finding.warning(
                access.user()
                    + " owns the log, and could rewrite it. An operator needs only "
                    + AuditSchema.OPERATOR
                    + "."));
      }
    }
    return findings;
  }
}
