package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import dev.nixie.triage.State;
import java.util.Set;
import picocli.CommandLine.Command;

@Command(name = "reopen", description = "Take back a skip or settle.")
final class ReopenCommand extends ActionCommand {
  @Override
  Request request() {
    return Request.of(Action.REOPEN);
  }

  @Override
  Set<State> usualStates() {
    return Set.of(State.SKIPPED, State.SETTLED, State.BREACHED);
  }
}
