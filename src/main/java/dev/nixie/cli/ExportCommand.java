package dev.nixie.cli;

import static java.util.stream.Collectors.joining;

import dev.nixie.audit.AuditFilter;
import dev.nixie.console.Console;
import dev.nixie.console.Exports;
import dev.nixie.letter.Action;
import dev.nixie.review.Incident;
import dev.nixie.review.ReviewPages;
import dev.nixie.triage.Row;
import dev.nixie.triage.Sort;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// A command that writes a file, masked unless it is told otherwise.
abstract class ExportCommand extends ConsoleCommand {
  @Option(names = "--out", paramLabel = "FILE", description = "The default is standard output.")
  @Nullable Path out;

  @Option(
      names = "--unmasked",
      description = "With card numbers, addresses and tokens. This goes into the log.")
  boolean unmasked;

  final Exports exports(Console console) {
    return unmasked
        ? console
            .exports()
            .unmasked(
                "`" + spec.qualifiedName() + "`" + (out == null ? "" : " to " + out.getFileName()))
        : console.exports();
  }

  final int write(Consumer<Consumer<String>> lines) {
    if (out == null) {
      lines.accept(terminal()::printLines);
    } else {
      terminal().note("Saved as " + Exports.write(out, lines) + ".");
    }
    return Exit.DONE;
  }

  @Command(
      name = "review",
      description =
          "Write the review of an incident or a period, as .html or .md. The default is the last incident.")
  static final class OfReview extends ExportCommand {
    @Option(names = "--incident", paramLabel = "I", description = "Its number or ticket.")
    String incident = "";

    @Option(names = "--since", paramLabel = "T", description = "From this age (3h) or UTC time.")
    @Nullable Instant since;

    @Option(names = "--until", paramLabel = "T", description = "Before this time.")
    @Nullable Instant until;

    @Override
    int run(Console console) {
      if ((since != null && !incident.isEmpty()) || (until != null && since == null)) {
        throw usage("Give either --incident, or --since and perhaps --until.");
      }

      console.follow();
      Incident.Period period =
          since != null
              ? Incident.Period.typed(console.name(), since, until)
              : !incident.isEmpty()
                  ? console.incidents().named(incident).period()
                  : console.incidents().all().reversed().stream()
                      .findFirst()
                      .orElseThrow(
                          () -> usage("There has been no incident. Give a period with --since."))
                      .period();
      if (out == null) {
        terminal().printLines(ReviewPages.markdown(exports(console).review(period)));
      } else {
        terminal().note("Saved as " + exports(console).review(period, out) + ".");
      }
      return Exit.DONE;
    }
  }

  @Command(
      name = "export",
      description = "Write the whole chain as JSON Lines, or decisions as CSV for finance.")
  static final class OfLog extends ExportCommand {
    @Option(names = "--csv", description = "CSV, which a file named .csv also means.")
    boolean csv;

    @Option(
        names = "--action",
        paramLabel = "A",
        description = "For CSV: only this action, such as settle.")
    String action = "";

    @Option(
        names = "--since",
        paramLabel = "T",
        description = "For CSV: from this age (3h) or UTC time.")
    @Nullable Instant since;

    @Option(names = "--until", paramLabel = "T", description = "For CSV: before this time.")
    @Nullable Instant until;

    @Override
    int run(Console console) {
      if (!action.isEmpty()
          && Stream.of(Action.values()).map(Words::name).noneMatch(action::equals)) {
        throw usage(
            "--action: write one of "
                + Stream.of(Action.values()).map(Words::name).collect(joining(", "))
                + ".");
      } else if (csv || String.valueOf(out).matches("(?i).*\\.csv")) {
        String text =
            exports(console)
                .finance(new AuditFilter(List.of(), List.of(), "", action, "", since, until));
        return write(lines -> lines.accept(text.stripTrailing()));
      } else if (!action.isEmpty() || since != null || until != null) {
        throw usage("A chain verifies only whole. Add --csv to pick by action or time.");
      }
      return write(exports(console)::chain);
    }
  }

  @Command(
      name = "export",
      description = "Write letters with their payloads as JSON Lines, to send to a provider.")
  static final class OfLetters extends ExportCommand {
    @Mixin SelectionOptions options;

    @Override
    int run(Console console) {
      List<Row> rows =
          console.readAll(options.selection(console, State.UNHANDLED)).sorted(Sort.OLDEST_FIRST);
      Exports exports = exports(console);
      return write(lines -> exports.letters(rows, lines));
    }
  }
}
