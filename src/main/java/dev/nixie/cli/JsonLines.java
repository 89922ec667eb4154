package dev.nixie.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.console.RunView;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Mask;
import dev.nixie.recovery.Tally;
import dev.nixie.triage.Row;
import dev.nixie.wording.Words;
import java.util.Objects;

/// The `--json` form of the things that more than one command prints.
final class JsonLines {
  private JsonLines() {}

  static ObjectNode of(Row row) {
    ObjectNode json =
        Terminal.object().put("source", row.origin().name()).put("id", row.letter().id());
    return facts(json, row.shown())
        .put("class", Words.name(row.reasonClass()))
        .put("state", Words.name(row.state()))
        .put("diedAgain", row.standing().allDeaths());
  }

  static ObjectNode of(Line line, Mask mask) {
    Item item = line.item();
    ObjectNode json =
        Terminal.object()
            .put("seq", line.seq())
            .put("at", line.at().toString())
            .put("user", line.user())
            .put("action", line.action())
            .put("run", line.run() == 0 ? null : line.run())
            .put("summary", line.body().about(Line.SUMMARY))
            .put("source", line.body().source())
            .put("id", item == null ? null : item.letter())
            .put("note", line.body().note())
            .put("ref", line.body().ref())
            .put("osUser", line.body().osUser())
            .put("host", line.body().host())
            .put("allAtOnce", line.body().allAtOnce());
    line.body().causesFixed().forEach(json.putArray("causesFixed")::add);
    return item == null
        ? json
        : facts(json, mask.facts(item.detail().facts()))
            .put("state", Words.name(item.state()))
            .put("receipt", mask.text(item.detail().receipt()));
  }

  static ObjectNode of(RunView view) {
    RunRecord run = view.record();
    Tally tally = view.tally();
    return Terminal.object()
        .put("id", run.id())
        .put("state", run.label())
        .put("action", run.isAutopilot() ? Line.AUTOPILOT : Words.name(view.action()))
        .put("source", run.first().body().source())
        .put("at", run.first().at().toString())
        .put("user", run.first().user())
        .put("note", run.first().body().note())
        .put("total", tally.total())
        .put("confirmed", tally.confirmed())
        .put(view.action().sends() ? "waiting" : "done", tally.waiting())
        .put("diedAgain", tally.diedAgain())
        .put("inDoubt", tally.inDoubt())
        .put("refused", tally.refused())
        .put("left", tally.left())
        .put("why", view.standstill());
  }

  private static ObjectNode facts(ObjectNode json, Facts facts) {
    return json.put("key", facts.key())
        .put("reason", facts.reasonOrNone())
        .put("attempts", facts.attempts())
        .put("time", Objects.toString(facts.time(), null))
        .put("kind", facts.kind())
        .put("recipient", facts.recipient())
        .put("amount", facts.amount());
  }
}
