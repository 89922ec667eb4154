package dev.nixie.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/// The options that say how fast a run may go.
final class PaceOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Option(names = "--max-rate", paramLabel = "N", description = "At most N letters a second.")
  @Nullable Double maxRate;

  @Option(
      names = "--outstanding",
      paramLabel = "N",
      description = "At most N sent with no outcome yet. By default the run finds its own limit.")
  @Nullable Integer outstanding;

  @Option(
      names = "--all-at-once",
      description =
          "No trial and no limit, so all may be sent before a death can halt it. This goes into the log.")
  boolean allAtOnce;

  boolean isGiven() {
    return maxRate != null || outstanding != null || allAtOnce;
  }

  /// A pace with these options. It keeps the limits that they do not name, unless it is all at
  /// once.
  Pace applyTo(Pace was) {
    if (!isGiven()) {
      return was;
    }
    Pace kept = allAtOnce ? Pace.DEFAULT : was;
    try {
      int limit = outstanding == null ? kept.outstanding() : outstanding == 0 ? -1 : outstanding;
      return new Pace(requireNonNullElse(maxRate, kept.maxRate()), limit, allAtOnce, false);
    } catch (Problem e) {
      throw new ParameterException(spec.commandLine(), Problem.describe(e), e);
    }
  }
}
