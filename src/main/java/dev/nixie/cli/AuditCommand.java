package dev.nixie.cli;

import dev.nixie.audit.Head;
import dev.nixie.audit.Verification;
import dev.nixie.console.Console;
import dev.nixie.wording.Words;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "audit",
    description = "Set up, read and verify the audit log.",
    subcommands = {
      AuditCommand.Init.class,
      AuditListCommand.class,
      AuditCommand.Verify.class,
      AuditCommand.Acknowledge.class
    })
final class AuditCommand {
  @Command(name = "init", description = "Create the log and its roles.")
  static final class Init extends ConsoleCommand {
    @Option(names = "--print", description = "Print the SQL for a DBA, and change nothing.")
    boolean print;

    @Override
    int run(Console console) {
      if (print) {
        terminal().printLines(console.audit().setUpSql());
      } else {
        terminal().note(console.audit().setUp());
      }
      return Exit.DONE;
    }
  }

  @Command(name = "verify", description = "Check that no entry was altered or removed.")
  static final class Verify extends ConsoleCommand {
    @Override
    int run(Console console) {
      Verification chain = console.audit().verify();
      Head head = chain.head();
      if (cli().json) {
        var line =
            Terminal.object()
                .put("verified", chain.isSound())
                .put("seq", head.seq())
                .put("hash", head.hash());
        chain.faults().forEach(line.putArray("faults")::add);
        terminal().print(line);
      } else {
        terminal().print(Words.dotted(chain.summary(), chain.isSound() ? head.hash() : ""));
        chain.faults().forEach(terminal()::print);
      }
      return chain.isSound() ? Exit.DONE : Exit.FAILURE;
    }
  }

  @Command(
      name = "acknowledge",
      description = "Allow actions again after the log has shrunk or been rebuilt.")
  static final class Acknowledge extends ConsoleCommand {
    @Option(names = "--note", paramLabel = "T", required = true, description = "What happened.")
    String note = "";

    @Override
    int run(Console console) {
      console.audit().acknowledge(note);
      terminal().note("Acknowledged, and logged. Actions are allowed again.");
      return Exit.DONE;
    }
  }
}
