package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import picocli.CommandLine.Command;

@Command(name = "skip", description = "Decide that letters must never be applied.")
final class SkipCommand extends ActionCommand {
  @Override
  Request request() {
    return Request.of(Action.SKIP);
  }
}
