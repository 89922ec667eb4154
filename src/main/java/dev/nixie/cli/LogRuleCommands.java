package dev.nixie.cli;

import dev.nixie.audit.FourEyes;
import dev.nixie.audit.Retention;
import dev.nixie.console.Console;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// The commands that keep the log itself.
final class LogRuleCommands {
  private LogRuleCommands() {}

  @Command(
      name = "purge",
      description = "Remove old payload copies and plans. The entries stay, and still verify.")
  static final class Purge extends ConsoleCommand {
    @Option(
        names = "--older-than",
        paramLabel = "T",
        required = true,
        description = "An age (90d) or a UTC time.")
    Instant before = Instant.EPOCH;

    @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
    String note = "";

    @Mixin Consent consent = new Consent();

    @Override
    int run(Console console) {
      Retention retention = console.audit().retention();
      terminal()
          .note(
              "Payloads and plans from before "
                  + Times.full(before)
                  + " that no run needs: "
                  + Words.number(retention.count(before))
                  + ". A message that was deleted from a queue or stream cannot be reopened without its copy.");
      if (consent.isRefused(terminal())) {
        return Exit.PARTIAL;
      }
      retention.purge(before, note);
      terminal().note("They are removed, and that is logged.");
      return Exit.DONE;
    }
  }

  @Command(
      name = "four-eyes",
      description = "Show or set the size above which a plan needs a second login's approval.")
  static final class Rule extends ConsoleCommand {
    @Option(names = "--count", paramLabel = "N", description = "More letters than this.")
    @Nullable Integer count;

    @Option(
        names = "--amount",
        paramLabel = "X",
        description = "A larger amount than this, of all currencies together.")
    @Nullable BigDecimal amount;

    @Option(names = "--off", description = "No plan needs approval.")
    boolean off;

    @Option(names = "--note", paramLabel = "T", description = "Why, for the audit log.")
    String note = "";

    @Override
    int run(Console console) {
      if (off && (count != null || amount != null)) {
        throw usage("Give either --off or a limit.");
      }
      FourEyes eyes = console.audit().fourEyes();
      if (off || count != null || amount != null) {
        eyes.set(new FourEyes.Rule(count, amount), note);
      }
      terminal().print(eyes.rule().toString());
      return Exit.DONE;
    }
  }
}
