package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import dev.nixie.triage.State;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "resolve", description = "Decide what became of letters that are in doubt.")
final class ResolveCommand extends ActionCommand {
  @Option(names = "--sent", description = "They arrived. They will not be offered again.")
  boolean sent;

  @Option(names = "--not-sent", description = "They did not arrive. They are open again.")
  boolean notSent;

  @Override
  void validate() {
    super.validate();
    if (sent == notSent) {
      throw usage("Give either --sent or --not-sent.");
    }
  }

  @Override
  Set<State> usualStates() {
    return Set.of(State.IN_DOUBT);
  }

  @Override
  Request request() {
    return Request.of(sent ? Action.RESOLVE_SENT : Action.RESOLVE_NOT_SENT);
  }
}
