package dev.nixie.cli;

import dev.nixie.recovery.Request;
import dev.nixie.recovery.pace.Pace;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/// An action that sends letters, and so is paced.
abstract class SendCommand extends ActionCommand {
  @Option(names = "--max", paramLabel = "N", description = "Only the oldest N.")
  int max = Request.Extent.ALL.max();

  @Mixin PaceOptions pace;

  @Option(
      names = "--idle",
      paramLabel = "T",
      description = "Keep taking new arrivals until none has come for this long, as in 5s.")
  @Nullable Duration idle;

  /// Without the note, the pace and the extent.
  abstract Request unpaced();

  @Override
  final Request request() {
    if (max < 1) {
      throw usage("--max must be above zero.");
    }
    return unpaced().withPace(pace.applyTo(Pace.DEFAULT)).withExtent(max, idle);
  }
}
