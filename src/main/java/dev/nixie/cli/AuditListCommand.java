package dev.nixie.cli;

import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.console.AuditDesk;
import dev.nixie.console.Console;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Diff;
import dev.nixie.wording.Times;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "list", description = "Print the log, a line per letter, oldest first.")
final class AuditListCommand extends ConsoleCommand {
  @Option(names = "--source", paramLabel = "S", description = "Only this source of the profile.")
  String source = "";

  @Option(names = "--id", paramLabel = "ID", description = "Only this letter. Repeatable.")
  List<String> ids = new ArrayList<>();

  @Option(names = "--user", paramLabel = "U", description = "Only what this login did.")
  String user = "";

  @Option(names = "--action", paramLabel = "A", description = "Only this action, such as settle.")
  String action = "";

  @Option(
      names = "--search",
      paramLabel = "T",
      description = "With this in a key, note or reference.")
  String search = "";

  @Option(names = "--since", paramLabel = "T", description = "From this age (3h) or UTC time.")
  @Nullable Instant since;

  @Option(names = "--until", paramLabel = "T", description = "Before this time.")
  @Nullable Instant until;

  @Option(names = "--diff", description = "Show each fix's payload before and after.")
  boolean diff;

  @Override
  void validate() {
    if (!action.isEmpty() && !Line.actions().contains(action)) {
      throw usage("--action: write one of " + String.join(", ", Line.actions()) + ".");
    }
  }

  @Override
  int run(Console console) {
    AuditDesk audit = console.audit();
    var filter = new AuditFilter(audit.identities(source), ids, user, action, search, since, until);
    var table =
        new TextTable(terminal(), ">SEQ", "AT", "USER", "ACTION", "SOURCE", "ID", "KEY", "NOTE");
    BiConsumer<Line, Diff> print =
        (line, difference) -> {
          List<String> changes = difference.lines().stream().map(Diff.Line::text).toList();
          if (cli().json) {
            var json = JsonLines.of(line, console.mask());
            changes.forEach(change -> json.withArrayProperty("diff").add(change));
            terminal().print(json);
          } else {
            add(table, line, console.mask());
            changes.forEach(table::interject);
          }
        };
    if (diff) {
      audit.forEachWithDiff(filter, print);
    } else {
      audit.forEach(filter, line -> print.accept(line, Diff.NONE));
    }
    if (!table.flush() && !cli().json) {
      terminal().note("No entry matches.");
    }
    return Exit.DONE;
  }

  private static void add(TextTable table, Line line, Mask mask) {
    Item item = line.item();
    table.add(
        Long.toString(line.seq()),
        Times.full(line.at()),
        line.user(),
        line.action(),
        line.body().source(),
        item == null ? "" : item.letter(),
        item == null ? "" : mask.value("key", item.detail().facts().key()),
        line.remarks());
  }
}
