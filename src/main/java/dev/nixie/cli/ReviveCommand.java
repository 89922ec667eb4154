package dev.nixie.cli;

import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "revive", description = "Put letters back in line, unchanged.")
final class ReviveCommand extends SendCommand {
  @Option(
      names = "--cause-fixed",
      paramLabel = "REASON",
      description = "Include permanent, unknown or poisoned letters with this reason. Repeatable.")
  List<String> causesFixed = new ArrayList<>();

  @Override
  Request unpaced() {
    return Request.of(Action.REVIVE).withCausesFixed(Set.copyOf(causesFixed));
  }
}
