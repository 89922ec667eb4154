package dev.nixie.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.discovery.Proposal;
import dev.nixie.discovery.Survey;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "connect",
    sortOptions = false,
    description = "Find the dead letters on some servers, and save a profile for them.")
final class ConnectCommand implements Callable<Integer> {
  @ParentCommand Cli cli;

  @Parameters(
      arity = "1..*",
      paramLabel = "ADDRESS",
      description =
          "A PostgreSQL URL, a Kafka broker as HOST:PORT, a Redis URL, or for SQS a region, an endpoint or a queue's URL.")
  List<String> addresses = new ArrayList<>();

  @Option(
      names = "--name",
      paramLabel = "N",
      description = "Save the profile under this name. Without it, nothing is saved.")
  String name = "";

  @Option(
      names = "--production",
      negatable = true,
      defaultValue = "true",
      fallbackValue = "true",
      description = "Large plans need their count typed. On by default.")
  boolean production;

  @Option(
      names = "--ssh",
      paramLabel = "HOST",
      description = "Reach PostgreSQL through this bastion.")
  String ssh = "";

  @Option(names = "--properties", paramLabel = "FILE", description = "Kafka's client.properties.")
  String properties = "";

  @Option(
      names = "--aws-profile",
      paramLabel = "P",
      description = "For SQS, one of your AWS profiles.")
  String awsProfile = "";

  @Option(
      names = "--ca",
      paramLabel = "FILE",
      description = "For Redis over TLS, the certificates to trust.")
  String authority = "";

  @Option(names = "--keychain", description = "Keep the password in the system's keychain.")
  boolean keychain;

  @Option(
      names = "--table",
      paramLabel = "T",
      description = "Also map this table, which no preset fits.")
  String table = "";

  @Option(
      names = "--map",
      paramLabel = "PART=ANSWER",
      description = "Change its proposed mapping. --map close=record-only, or a status, is needed.")
  Map<Proposal.Part, String> answers = new LinkedHashMap<>();

  @Override
  public Integer call() {
    Setup setup = cli.host.setup();
    Terminal terminal = cli.terminal;
    setup.keepPasswords(keychain);
    var chosen = new LinkedHashMap<Survey, List<Map<String, Object>>>();
    for (String address : addresses) {
      Survey server =
          setup.survey(
              address,
              Map.of(
                  "ssh", ssh, "properties", properties, "aws-profile", awsProfile, "ca", authority),
              "");
      terminal.note(server.title());
      print(server);
      chosen.put(
          server,
          server.candidates().stream()
              .map(Survey.Candidate::source)
              .filter(source -> !source.isEmpty())
              .collect(toCollection(ArrayList::new)));
    }
    Stream.of(setup.keychainTrouble()).filter(why -> !why.isEmpty()).forEach(terminal::note);
    if (!table.isEmpty()) {
      Survey server =
          chosen.keySet().stream()
              .filter(Survey::isDatabase)
              .findFirst()
              .orElseThrow(() -> new Problem("--table needs a PostgreSQL URL."));
      requireNonNull(chosen.get(server)).add(propose(setup, server));
    }
    if (chosen.values().stream().allMatch(List::isEmpty)) {
      throw new Problem("Nothing was saved, as no preset fits. Map a table with --table NAME.");
    } else if (name.isEmpty()) {
      terminal.note("Nothing was saved. Add --name NAME to save these as a profile.");
      return Exit.DONE;
    }
    Path file = setup.create(name, production, chosen);
    terminal.note("Saved as " + file + ". Open it with `nixie -p " + name + "`.");
    try (Console console = setup.open(file)) {
      return cli.json ? Exit.DONE : DoctorCommand.print(terminal, false, console);
    }
  }

  private void print(Survey server) {
    var found = new TextTable(cli.terminal, "FOUND", "WHAT", "COUNT");
    for (Survey.Candidate one : server.candidates()) {
      if (cli.json) {
        cli.terminal.print(
            Terminal.object()
                .put("name", one.name())
                .put("what", one.what())
                .put("count", one.count()));
      } else {
        found.add(one.name(), one.what(), one.count());
      }
    }
    found.flush();
  }

  private Map<String, Object> propose(Setup setup, Survey server) {
    Proposal proposal = Proposal.of(setup.sketch(server, table));
    for (Map.Entry<Proposal.Part, String> answer : answers.entrySet()) {
      proposal = proposal.with(answer.getKey(), answer.getValue());
    }
    for (Proposal.Part part : Proposal.Part.values()) {
      cli.terminal.note("  %-9s %s".formatted(Words.name(part), proposal.get(part)));
    }
    proposal
        .problem()
        .ifPresent(why -> {
          throw new Problem(why + " Use --map PART=ANSWER. Nothing was saved.");
        });
    Survey.Preview preview = setup.preview(server, proposal.mapping());
    cli.terminal.note(preview.count());
    preview
        .letters()
        .forEach(letter ->
            cli.terminal.note(
                "  "
                    + Words.dotted(
                        letter.title(),
                        Mask.USUAL.text(letter.facts().reasonOrNone()),
                        Times.full(letter.facts().time()))));
    preview
        .sql()
        .forEach((action, sql) -> cli.terminal.note(action + ": " + sql.replace('\n', ' ')));
    return proposal.mapping();
  }
}
