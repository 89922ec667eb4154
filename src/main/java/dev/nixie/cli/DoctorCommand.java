package dev.nixie.cli;

import dev.nixie.console.Console;
import dev.nixie.source.Finding;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description = "Check the connections, grants, audit log and indexes, and say how to mend them.")
final class DoctorCommand extends ConsoleCommand {
  @Override
  int run(Console console) {
    int code = print(terminal(), cli().json, console);
    terminal().note("Log files are in " + cli().host.setup().logFolder() + ".");
    return code;
  }

  static int print(Terminal terminal, boolean json, Console console) {
    Map<String, List<Finding>> findings = console.doctor().examine();
    findings.forEach((subject, some) -> {
      if (json) {
        some.forEach(one ->
            terminal.print(
                Terminal.object()
                    .put("subject", subject)
                    .put("level", Words.name(one.level()))
                    .put("text", one.text())
                    .put("sql", one.sql())));
        return;
      }
      terminal.print(subject);
      for (Finding one : some) {
        terminal.print(
            switch (one.level()) {
                  case FINE -> "  ✓ ";
                  case WARNING -> "  ! ";
                  case FAILURE -> "  ✕ ";
                }
                + one.text());
        terminal.printLines(one.sql().indent(6));
      }
    });
    return findings.values().stream()
            .flatMap(List::stream)
            .anyMatch(one -> one.level() == Finding.Level.FAILURE)
        ? Exit.FAILURE
        : Exit.DONE;
  }
}
