package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "revive", description = "Put letters back in line, unchanged.")
final class ReviveCommand extends ActionCommand {
  @Option(
      names = "--cause-fixed",
      paramLabel = "REASON",
      description = "Include permanent, unknown or poisoned letters with this reason. Repeatable.")
  List<String> causesFixed = new ArrayList<>();

  @Option(names = "--max", paramLabel = "N", description = "Only the oldest N.")
  int max = Request.Pace.DEFAULT.max();

  @Option(names = "--max-rate", paramLabel = "N", description = "At most N letters a second.")
  double maxRate = Request.Pace.DEFAULT.maxRate();

  @Option(
      names = "--all-at-once",
      description = "State, in the log, that the service can take them all at once.")
  boolean allAtOnce;

  @Override
  Request request() {
    if (max < 1 || Double.isNaN(maxRate) || maxRate < 0.001) {
      throw usage("--max and --max-rate must be above zero.");
    }
    return Request.of(Action.REVIVE)
        .withCausesFixed(Set.copyOf(causesFixed))
        .withPace(new Request.Pace(max, maxRate, allAtOnce));
  }
}
