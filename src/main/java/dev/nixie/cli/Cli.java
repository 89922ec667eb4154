package dev.nixie.cli;

import static java.util.stream.Collectors.joining;

import dev.nixie.discovery.Proposal;
import dev.nixie.letter.ReasonClass;
import dev.nixie.problem.Faults;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Field;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;

/// The `nixie` command. With no subcommand it opens the window.
@Command(
    name = "nixie",
    description = "A console for dead letters. With no command, it opens the window.",
    synopsisSubcommandLabel = "[COMMAND]",
    footer =
        "%nExit codes: 0 all done, 1 failure, 2 usage, 3 some letters refused or in doubt, or the run halted or waits for a go-ahead.")
public final class Cli implements Callable<Integer> {
  static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          ConnectCommand.class,
          ProfileCommand.class,
          DoctorCommand.class,
          FindCommand.class,
          GroupsCommand.class,
          ListCommand.class,
          ShowCommand.class,
          ExplainCommand.class,
          ReviveCommand.class,
          FixCommand.class,
          SkipCommand.class,
          SettleCommand.class,
          ReopenCommand.class,
          ResolveCommand.class,
          RunsCommand.class,
          AutopilotCommand.class,
          ClassifyCommand.class,
          IncidentCommand.class,
          ExportCommand.OfReview.class,
          ExportCommand.OfLetters.class,
          AdvanceCommand.class,
          AuditCommand.class,
          CompletionCommand.class);

  private static final String WHOLE = "a whole number in digits alone, as in 1500";

  final Host host;
  final Terminal terminal;

  @Option(
      names = {"-p", "--profile"},
      paramLabel = "PROFILE",
      scope = ScopeType.INHERIT,
      description = "A saved profile's name, or a file.")
  String profile = "";

  @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON Lines.")
  boolean json;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", description = "Show the version.")
  boolean version;

  private Cli(Host host, Terminal terminal) {
    this.host = host;
    this.terminal = terminal;
  }

  /// Whether these are no arguments, or a profile alone.
  public static boolean opensWindow(String... arguments) {
    return arguments.length == 0
        || (arguments.length == 2 && List.of("-p", "--profile").contains(arguments[0]));
  }

  /// Returns the exit code.
  public static int run(Host host, Terminal terminal, String... arguments) {
    return prepare(host, terminal, arguments).getAsInt();
  }

  /// Does what needs no log file, and returns the rest of [#run].
  public static IntSupplier prepare(Host host, Terminal terminal, String... arguments) {
    Instant now = Instant.now();
    host.setup().askWith(terminal::askSecret);
    var line = new CommandLine(new Cli(host, terminal));
    // Reading a command's options takes time at every start, so only those that are named are read.
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(one -> List.of(arguments).contains(one.getAnnotation(Command.class).name()))
            .toList();
    boolean commandless = opensWindow(arguments) || List.of(arguments).equals(List.of("--version"));
    (named.isEmpty() && !commandless ? COMMANDS : named).forEach(line::addSubcommand);
    line.registerConverter(Instant.class, converter(text -> Times.parse(text, now)))
        .registerConverter(ReasonClass.class, named(ReasonClass.values()))
        .registerConverter(Proposal.Part.class, named(Proposal.Part.values()))
        .registerConverter(Integer.class, number(Integer::valueOf, WHOLE))
        .registerConverter(int.class, number(Integer::valueOf, WHOLE))
        .registerConverter(Long.class, number(Long::valueOf, WHOLE))
        .registerConverter(long.class, number(Long::valueOf, WHOLE))
        .registerConverter(Double.class, number(Double::valueOf, "a number, as in 20 or 0.5"))
        .registerConverter(Field.class, converter(Field::parse))
        .registerConverter(Duration.class, converter(Times::parseSpan))
        // An id or a note may begin with @, and must not be taken for a file to read.
        .setExpandAtFiles(false)
        .setUsageHelpAutoWidth(false)
        .setUsageHelpWidth(100)
        .setOut(terminal.outWriter())
        .setParameterExceptionHandler((e, _) -> {
          terminal.note(String.valueOf(e.getMessage()));
          String command = e.getCommandLine().getCommandSpec().qualifiedName();
          terminal.note("See `" + command + " --help`.");
          return Exit.USAGE;
        })
        .setExecutionExceptionHandler((e, _, _) -> {
          terminal.note(Problem.describe(e));
          return Exit.FAILURE;
        });
    // Arguments can hold notes and payload fields, so only the command's name is logged.
    String names =
        named.stream().map(one -> one.getAnnotation(Command.class).name()).collect(joining(" "));
    return () -> {
      Faults.LOG.fine((Faults.version() + " began " + names).strip());
      int code = line.execute(arguments);
      Faults.LOG.fine(("ended " + names).strip() + " with exit code " + code);
      terminal.flush();
      return code;
    };
  }

  @Override
  public Integer call() {
    if (version) {
      terminal.print(Faults.version());
      return Exit.DONE;
    }
    if (!host.hasDisplay()) {
      throw new Problem("There is no display for the window. `nixie --help` lists the commands.");
    }
    host.showWindow(profile);
    return Exit.DONE;
  }

  /// Reads an enum constant as [Words#name] writes it.
  static <E extends Enum<E>> ITypeConverter<E> named(E[] choices) {
    return text ->
        Stream.of(choices)
            .filter(choice -> Words.name(choice).equalsIgnoreCase(text.replaceAll("[ _]", "-")))
            .findFirst()
            .orElseThrow(() ->
                new TypeConversionException(
                    "write one of " + Stream.of(choices).map(Words::name).collect(joining(", "))));
  }

  private static <T> ITypeConverter<T> number(Function<String, T> parse, String wanted) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (NumberFormatException e) {
        throw new TypeConversionException("write " + wanted);
      }
    };
  }

  private static <T> ITypeConverter<T> converter(Function<String, T> parse) {
    return text -> {
      try {
        return parse.apply(text);
      } catch (Problem e) {
        throw new TypeConversionException(Problem.describe(e));
      }
    };
  }
}
