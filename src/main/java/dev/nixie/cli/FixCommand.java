package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.payload.Edit;
import dev.nixie.payload.Json;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Request;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fix", description = "Edit payloads and revive them, as one action.")
final class FixCommand extends ActionCommand {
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

  @Override
  void validate() {
    super.validate();
    if ((payload == null) == (sets.isEmpty() && replacements.isEmpty())) {
      throw usage("Say what to change: give either --payload, or --set or --replace.");
    } else if (payload != null && (options.ids.size() != 1 || options.idFile != null)) {
      throw usage("--payload is the payload of one letter. Name it with one --id.");
    }
  }

  @Override
  Request request() {
    return Request.of(Action.FIX).withEdit(payload != null ? rewrite(payload) : fieldEdits());
  }

  private Edit fieldEdits() {
    try {
      return Stream.concat(
              sets.stream().map(FixCommand::set),
              replacements.stream()
                  .gather(Gatherers.windowFixed(3))
                  .map(words -> Edit.replace(words.get(0), words.get(1), words.get(2))))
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
    String pointer = Json.pointer(assignment.substring(0, equals)).toString();
    String value = assignment.substring(equals + 1);
    try {
      return Edit.set(pointer, value);
    } catch (Problem e) {
      throw new Problem(
          "The value for %s is not JSON. A string needs its quotes: --set '%s=%s'"
              .formatted(pointer, pointer, Json.quote(value)),
          e);
    }
  }

  private static Edit rewrite(Path file) {
    String text = TextFile.read(file);
    return old -> {
      try {
        return Edit.rewrite(text).apply(old);
      } catch (Problem e) {
        throw new Problem(file + ": " + Problem.describe(e), e);
      }
    };
  }
}
