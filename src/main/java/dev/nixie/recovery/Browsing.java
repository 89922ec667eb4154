package dev.nixie.recovery;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.problem.Problem;
import dev.nixie.source.Browser;
import dev.nixie.triage.Origin;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/// Reads a source that reading disturbs, once the log has that.
public final class Browsing {
  private Browsing() {}

  /// The letters stay hidden for a moment afterwards, so that a run can take them at once.
  public static void browse(
      AuditLog log, Origin origin, Browser browser, Set<String> until, IntPredicate progress) {
    Browser.Sight sight = browser.sight();
    if (sight.depth() > 0) {
      Access access = log.access();
      if (!sight.refusal().isEmpty()) {
        throw new Problem(origin.name() + " was not read. " + sight.refusal());
      } else if (!access.canWrite()) {
        throw new Problem(
            origin.name()
                + " was not read: reading a queue changes it, so it needs an entry in the log. "
                + access.why());
      }
      String what = until.isEmpty() ? "all" : Words.clipped(Words.list(List.copyOf(until)), 200);
      log.append(
          Line.BROWSE,
          Body.here(origin.name(), origin.source().identity())
              .with(
                  Map.of(
                      Line.SUMMARY,
                      "For " + what + " of about " + Words.count(sight.depth(), "message"))));
      if (!browser.browse(until, progress) && browser.sight().hidden() > 0) {
        throw new Problem(
            origin.name()
                + ": "
                + browser.sight().text()
                + " What you asked for may be among those. Try again later.");
      }
    }
  }
}
