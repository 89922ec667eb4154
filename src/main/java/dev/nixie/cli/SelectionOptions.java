package dev.nixie.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.nixie.console.Console;
import dev.nixie.console.IdList;
import dev.nixie.letter.ReasonClass;
import dev.nixie.triage.Board;
import dev.nixie.triage.Field;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// The options that pick letters.
final class SelectionOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--source", paramLabel = "S", description = "Only this source of the profile.")
  String source = "";

  @Option(names = "--id", paramLabel = "ID", description = "This letter. Repeatable.")
  List<String> ids = new ArrayList<>();

  @Option(
      names = "--ids-from",
      paramLabel = "FILE",
      description = "The ids or keys in a text or CSV file.")
  @Nullable Path idFile;

  @Option(
      names = "--column",
      paramLabel = "C",
      description = "That file's column, by heading or number.")
  String column = "";

  @Option(names = "--reason", paramLabel = "R", description = "With this reason. Repeatable.")
  List<String> reasons = new ArrayList<>();

  @Option(names = "--class", paramLabel = "C", description = "permanent, transient or unknown.")
  List<ReasonClass> classes = new ArrayList<>();

  @Option(
      names = "--state",
      paramLabel = "S",
      split = ",",
      description = {
        "open (the default), died-again, poisoned, breached, in-doubt, sent, consumed, quiet,"
            + " confirmed, returned, skipped, settled, replayed, expired, moved-elsewhere or all."
      })
  List<String> states = new ArrayList<>();

  @Option(names = "--search", paramLabel = "T", description = "With this text in an id or payload.")
  @Nullable String search;

  @Option(
      names = "--where",
      paramLabel = "FIELD=VALUE",
      description = "With this value in a field, as `groups --by` shows it.")
  @Nullable String where;

  @Option(
      names = "--since",
      paramLabel = "T",
      description = "From this time: an age (90m, 3h, 2d) or a UTC time (2027-01-02 03:00).")
  @Nullable Instant since;

  @Option(names = "--until", paramLabel = "T", description = "Before this time.")
  @Nullable Instant until;

  @Option(names = "--all", description = "Every letter, for an action that has no other filter.")
  boolean all;

  /// A source alone is not enough: leaving out `--id` by mistake must not act on all of it.
  boolean isDeliberate() {
    return where != null || isDeliberateWithoutWhere();
  }

  /// Whether the only filter asks for a missing field, and every letter lacks it. So it is with a
  /// misspelt field and an unset shell variable.
  boolean picksAllByAbsence(Board board, Selection selection) {
    Field.Is wanted = selection.where();
    if (wanted == null || !wanted.value().isEmpty() || isDeliberateWithoutWhere()) {
      return false;
    }
    int picked = board.select(selection).count();
    return picked > 0 && picked == board.select(selection.having(null)).count();
  }

  private boolean isDeliberateWithoutWhere() {
    return all
        || idFile != null
        || search != null
        || since != null
        || until != null
        || !(ids.isEmpty() && reasons.isEmpty() && classes.isEmpty() && states.isEmpty());
  }

  /// @param usual the states meant when none is given; a letter named by id is meant in any state
  Selection selection(Console console, Set<State> usual) {
    var named = new LinkedHashSet<>(ids);
    if (idFile != null) {
      named.addAll(console.finder(source).ids(IdList.read(idFile, column)));
    }
    if (search != null && search.isBlank()) {
      // As from an unset shell variable. It would match every letter.
      throw new ParameterException(spec.commandLine(), "--search needs some text.");
    }
    Set<State> wanted = states.stream().flatMap(this::states).collect(toSet());
    return new Selection(
        source,
        named,
        Set.copyOf(reasons),
        Set.copyOf(classes),
        !wanted.isEmpty() ? wanted : named.isEmpty() ? usual : State.ALL,
        requireNonNullElse(search, ""),
        since,
        until,
        where == null ? null : valueOf(where));
  }

  private Field.Is valueOf(String typed) {
    int equals = typed.indexOf('=');
    if (equals < 1) {
      throw new ParameterException(
          spec.commandLine(), "Write --where as FIELD=VALUE, as in --where /source=steam.");
    }
    return new Field.Is(Field.parse(typed.substring(0, equals)), typed.substring(equals + 1));
  }

  private Stream<State> states(String name) {
    if (name.equalsIgnoreCase("all")) {
      return State.ALL.stream();
    }
    try {
      State state = Cli.named(State.values()).convert(name);
      return state == State.OPEN ? State.UNHANDLED.stream() : Stream.of(state);
    } catch (Exception e) {
      throw new ParameterException(
          spec.commandLine(), "--state: " + e.getMessage() + " or all.", e);
    }
  }
}
