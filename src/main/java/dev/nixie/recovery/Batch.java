package dev.nixie.recovery;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.nixie.audit.AuditReader;
import dev.nixie.problem.Problem;
import dev.nixie.source.Hold;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/// Judges a batch of letters as they are now, for a plan and again for its run.
final class Batch {
  /// Letters per transaction: short enough that its row locks trouble nobody.
  static final int SIZE = 2_000;

  /// Batches under way at once, so that this process works while a server does.
  static final int AT_ONCE = 2;

  record Judged(Row row, Verdict verdict) {}

  private Batch() {}

  /// The sink gets letters of one source at a time, while their hold is open.
  ///
  /// @param writing whether the sink acts on them
  static void judge(
      Request request,
      AuditReader log,
      List<Row> rows,
      boolean writing,
      BiConsumer<Hold, List<Judged>> sink) {
    byOrigin(rows)
        .forEach((origin, seen) -> {
          List<String> ids = seen.stream().map(row -> row.letter().id()).toList();
          new Dossiers(origin, log)
              .read(ids, writing, (hold, now) -> sink.accept(hold, verdicts(request, seen, now)));
        });
  }

  static Map<Origin, List<Row>> byOrigin(List<Row> rows) {
    return rows.stream().collect(groupingBy(Row::origin, LinkedHashMap::new, toList()));
  }

  private static List<Judged> verdicts(
      Request request, List<Row> seen, Map<String, Dossier> dossiers) {
    var verdicts = new ArrayList<Judged>();
    for (Row row : seen) {
      Dossier now = dossiers.get(row.letter().id());
      if (now != null) {
        Verdict verdict = Judge.judge(request, row, now);
        if (verdict instanceof Verdict.No no && no.outage()) {
          throw new Problem(no.why());
        }
        verdicts.add(new Judged(row, verdict));
      }
    }
    return verdicts;
  }
}
