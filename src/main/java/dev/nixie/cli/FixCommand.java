package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.payload.Edit;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fix", description = "Edit payloads and revive them, as one action.")
final class FixCommand extends SendCommand {
  @Option(
      names = "--payload",
      paramLabel = "FILE",
      description = "The whole new payload of one letter.")
  @Nullable Path payload;

  @Option(
      names = "--set",
      paramLabel = "POINTER=JSON",
      description = "Set a field, as in --set '/amount=\"CREDIT:1.00\"'. Repeatable.")
  List<String> sets = new ArrayList<>();

  @Option(
      names = "--replace",
      arity = "3",
      paramLabel = "POINTER OLD NEW",
      hideParamSyntax = true,
      description =
          "Replace text within a string field, or with '' as the pointer within a text payload.")
  List<String> replacements = new ArrayList<>();

  @Option(names = "--remove", paramLabel = "POINTER", description = "Remove a field. Repeatable.")
  List<String> removals = new ArrayList<>();

  @Override
  void validate() {
    super.validate();
    if ((payload == null) == (sets.isEmpty() && replacements.isEmpty() && removals.isEmpty())) {
      throw usage("Say what to change: give either --payload, or --set, --replace or --remove.");
    } else if (payload != null && (options.ids.size() != 1 || options.idFile != null)) {
      throw usage("--payload is the payload of one letter. Name it with one --id.");
    }
  }

  @Override
  Request unpaced() {
    return Request.of(Action.FIX)
        .withEdit(payload != null ? Edit.rewrite(TextFile.read(payload)) : fieldEdits());
  }

  /// In the order in which they were typed.
  private Edit fieldEdits() {
    try {
      Iterator<Edit> set = sets.stream().map(FixCommand::set).iterator();
      Iterator<String> replace = replacements.iterator();
      Iterator<String> remove = removals.iterator();
      return options.spec.commandLine().getParseResult().matchedOptions().stream()
          .flatMap(option ->
              Stream.ofNullable(
                  switch (option.longestName()) {
                    case "--set" -> set.next();
                    case "--replace" ->
                        Edit.replace(replace.next(), replace.next(), replace.next());
                    case "--remove" -> Edit.remove(remove.next());
                    default -> null;
                  }))
          .reduce(Edit::then)
          .orElseThrow();
    } catch (Problem e) {
      throw usage(Problem.describe(e));
    }
  }

  private static Edit set(String assignment) {
    int equals = assignment.indexOf('=');
    if (equals < 0) {
      throw new Problem("Write --set as POINTER=JSON, as in --set '/quantity=2'.");
    }
    return Edit.set(assignment.substring(0, equals), assignment.substring(equals + 1));
  }
}
