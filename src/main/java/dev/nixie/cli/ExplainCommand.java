package dev.nixie.cli;

import dev.nixie.triage.Likeness;
import dev.nixie.triage.Matches;
import dev.nixie.triage.Selection;
import dev.nixie.wording.Words;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(
    name = "explain",
    description = "Show what the payloads of a selection have in common, beside the other letters.")
final class ExplainCommand extends ReadCommand {
  @Override
  Selection reading(Selection selection) {
    // The others are needed too.
    return selection.withIds(Set.of());
  }

  @Override
  void print(Matches matches) {
    if (matches.count() == 0) {
      return;
    }
    Likeness likeness = matches.likeness(() -> true);
    var table = new TextTable(terminal(), "FIELD", "", ">THESE", ">OTHERS", "");
    for (Likeness.Trait trait : likeness.traits()) {
      if (cli().json) {
        terminal()
            .print(
                Terminal.object()
                    .put("field", trait.field())
                    .put("says", trait.says())
                    .put("share", trait.share())
                    .put("others", likeness.compared() == 0 ? null : trait.others()));
      } else {
        table.add(
            trait.field(),
            trait.says(),
            Words.percent(trait.share()),
            likeness.compared() == 0 ? "" : Words.percent(trait.others()),
            likeness.compared() > 0 && trait.setsApart() ? "sets them apart" : "");
      }
    }
    table.flush();
    terminal().note(likeness.method());
  }
}
