package dev.nixie.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.console.Console;
import dev.nixie.console.Csv;
import dev.nixie.console.Finder;
import dev.nixie.console.IdList;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "find",
    description =
        "Say where each id or key in a text or CSV file is: dead, waiting, posted, closed or not found.")
final class FindCommand extends ConsoleCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "One id or key a line, or a sheet with a column of them.")
  Path file = Path.of("");

  @Option(names = "--column", paramLabel = "C", description = "The column, by heading or number.")
  String column = "";

  @Option(names = "--source", paramLabel = "S", description = "Only this source of the profile.")
  String source = "";

  @Option(names = "--csv", description = "Print CSV.")
  boolean csv;

  @Override
  int run(Console console) {
    List<Finder.Answer> answers = console.finder(source).find(IdList.read(file, column));
    if (csv) {
      terminal()
          .printLines(Csv.of(Finder.Answer.COLUMNS, answers.stream().map(Finder.Answer::cells)));
    } else if (cli().json) {
      answers.stream()
          .map(Finder.Answer::cells)
          .forEach(cells -> {
            ObjectNode line = Terminal.object();
            IntStream.range(0, cells.size())
                .forEach(i -> line.put(Finder.Answer.COLUMNS.get(i), cells.get(i)));
            terminal().print(line);
          });
    } else {
      var table = new TextTable(terminal(), "QUERY", "STATUS", "SOURCE", "ID", "");
      answers.forEach(answer -> table.add(answer.cells().toArray(String[]::new)));
      table.flush();
    }
    return answers.stream()
            .anyMatch(one -> one.status() == Finder.Status.NOT_SEARCHED && one.letter() == null)
        ? Exit.FAILURE
        : Exit.DONE;
  }
}
