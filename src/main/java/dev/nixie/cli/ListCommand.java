package dev.nixie.cli;

import dev.nixie.triage.Matches;
import dev.nixie.triage.Row;
import dev.nixie.triage.Sort;
import dev.nixie.wording.Times;
import picocli.CommandLine.Command;

@Command(name = "list", description = "List dead letters, oldest first.")
final class ListCommand extends ReadCommand {
  @Override
  void print(Matches matches) {
    var table =
        new TextTable(terminal(), "SOURCE", "ID", "KEY", "REASON", ">AMOUNT", "TIME", "STATE");
    for (Row row : matches.sorted(Sort.OLDEST_FIRST)) {
      if (cli().json) {
        terminal().print(JsonLines.of(row));
      } else {
        table.add(
            row.origin().name(),
            row.letter().id(),
            row.shown().key(),
            row.shown().reasonOrNone(),
            row.amountText(),
            Times.full(row.shown().time()),
            row.standing().label());
      }
    }
    table.flush();
  }
}
