package dev.nixie.cli;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;
import java.util.Optional;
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
      description = "No trial and no limit. It still halts. This goes into the log.")
  boolean allAtOnce;

  /// Empty where none of the options is given.
  Optional<Pace> pace() {
    if (maxRate == null && outstanding == null && !allAtOnce) {
      return Optional.empty();
    }
    try {
      int limit = outstanding == null ? 0 : outstanding == 0 ? -1 : outstanding;
      return Optional.of(
          new Pace(requireNonNullElse(maxRate, Pace.DEFAULT.maxRate()), limit, allAtOnce, false));
    } catch (Problem e) {
      throw new ParameterException(spec.commandLine(), Problem.describe(e), e);
    }
  }
}
