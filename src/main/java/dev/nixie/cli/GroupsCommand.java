package dev.nixie.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Matches;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "groups", description = "Count dead letters by reason.")
final class GroupsCommand extends ReadCommand {
  @Option(
      names = "--by",
      paramLabel = "FIELD",
      description =
          "Split each reason by kind, recipient, key, tenant or a payload field such as /source.")
  Field by = Field.REASON;

  @Override
  void print(Matches matches) {
    Instant now = Instant.now();
    List<Group> groups = matches.groups(by, now);
    if (cli().json) {
      groups.forEach(group -> terminal().print(json(group)));
    } else {
      print(terminal(), groups, by, now);
    }
    if (!by.equals(Field.REASON)
        && !groups.isEmpty()
        && groups.stream().allMatch(group -> group.value().isEmpty())) {
      terminal().note("No letter has a value for " + by.name() + ".");
    }
  }

  static void print(Terminal terminal, List<Group> groups, Field by, Instant now) {
    boolean expiring = groups.stream().anyMatch(group -> group.expires() != null);
    String heading = by.equals(Field.REASON) ? "REASON" : "REASON · " + by.name();
    var table =
        new TextTable(
            terminal,
            "CLASS",
            "SOURCE",
            heading,
            ">COUNT",
            ">OLDEST",
            ">ARRIVING",
            "AT STAKE",
            expiring ? "RETENTION DELETES" : "");
    for (Group group : groups) {
      table.add(
          Words.name(group.reasonClass()),
          group.source(),
          Words.dotted(
              group.reason(),
              by.equals(Field.REASON) || !group.value().isEmpty() ? group.value() : "(missing)"),
          Words.number(group.count()),
          group.age(now),
          group.rate(),
          group.amounts().toString(),
          group.expiry(now));
    }
    table.flush();
  }

  private ObjectNode json(Group group) {
    ObjectNode line =
        Terminal.object()
            .put("source", group.source())
            .put("reason", group.reason())
            .put("class", Words.name(group.reasonClass()))
            .put("count", group.count())
            .put("oldest", Objects.toString(group.oldest(), null))
            .put("expires", Objects.toString(group.expires(), null))
            .put("perMinute", group.perMinute());
    if (!by.equals(Field.REASON)) {
      line.put("by", by.name()).put("value", group.value()).put(by.name(), group.value());
    }
    // As text, so that no reader rounds them.
    ObjectNode amounts = line.putObject("amounts");
    group.amounts().byUnit().forEach((unit, sum) -> amounts.put(unit, sum.toPlainString()));
    return line;
  }
}
