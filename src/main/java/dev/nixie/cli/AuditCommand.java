package dev.nixie.cli;

import dev.nixie.audit.ChainFile;
import dev.nixie.audit.Head;
import dev.nixie.audit.Verification;
import dev.nixie.console.Console;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "audit",
    description = "Set up, read and verify the audit log.",
    subcommands = {
      AuditCommand.Init.class,
      AuditListCommand.class,
      AuditCommand.Verify.class,
      ExportCommand.OfLog.class,
      LogRuleCommands.Purge.class,
      LogRuleCommands.Rule.class,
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
    @Parameters(
        arity = "0..1",
        paramLabel = "FILE",
        description = "An export to check, with no database.")
    @Nullable Path file;

    @Override
    public Integer call() {
      if (file == null) {
        return super.call();
      }
      ChainFile.Checked checked = ChainFile.verify(file);
      if (checked.masked() > 0) {
        terminal()
            .note(
                "Masked text cannot be checked. Of "
                    + checked.masked()
                    + " entries, only the place in the chain was. An --unmasked export checks all.");
      }
      return print(checked.chain());
    }

    @Override
    int run(Console console) {
      return print(console.audit().verify());
    }

    private int print(Verification chain) {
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
