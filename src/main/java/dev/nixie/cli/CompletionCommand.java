package dev.nixie.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParentCommand;

@Command(name = "completion", description = "Print the completion script for bash and zsh.")
final class CompletionCommand implements Runnable {
  @ParentCommand Cli cli;

  @Override
  public void run() {
    var whole = new CommandLine(cli);
    Cli.COMMANDS.forEach(whole::addSubcommand);
    AutoComplete.bash("nixie", whole).replace('\t', ' ').lines().forEach(cli.terminal::print);
  }
}
