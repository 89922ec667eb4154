package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "settle",
    description = {
      "Take letters out of the pipeline, to be dealt with outside.",
      "Settle before anyone pays by hand. Run it again with --ref to add the reference."
    })
final class SettleCommand extends ActionCommand {
  @Option(
      names = "--ref",
      paramLabel = "R",
      description = "The outside reference. To replace one, add --state settled.")
  String ref = "";

  @Override
  Request request() {
    return Request.of(Action.SETTLE).withRef(ref, options.states.contains("settled"));
  }
}
