package dev.nixie.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.triage.Field;
import dev.nixie.triage.Group;
import dev.nixie.triage.Matches;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  @Option(names = "--prometheus", description = "Print counts and ages as Prometheus metrics.")
  boolean prometheus;

  @Override
  void validate() {
    if (prometheus && !by.equals(Field.REASON)) {
      throw usage("--prometheus groups by reason only.");
    }
  }

  @Override
  void print(Matches matches) {
    Instant now = Instant.now();
    List<Group> groups =
        matches.groups(by, now).stream().map(group -> group.masked(mask, by)).toList();
    if (prometheus) {
      printMetrics(groups, now);
    } else if (cli().json) {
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

  /// Reasons that are masked alike share a series, as one cannot come twice.
  private void printMetrics(List<Group> groups, Instant now) {
    var counts = new LinkedHashMap<String, Long>();
    var ages = new LinkedHashMap<String, Long>();
    for (Group group : groups) {
      String labels =
          "{source=\"%s\",reason=\"%s\",class=\"%s\"} "
              .formatted(
                  label(group.source()), label(group.reason()), Words.name(group.reasonClass()));
      counts.merge(labels, (long) group.count(), Long::sum);
      if (group.oldest() != null) {
        ages.merge(
            labels, Math.max(0, Duration.between(group.oldest(), now).toSeconds()), Math::max);
      }
    }
    printGauge("nixie_dead_letters", "Letters in the selection.", counts);
    printGauge("nixie_oldest_dead_letter_age_seconds", "The age of the oldest of them.", ages);
  }

  private void printGauge(String name, String help, Map<String, Long> series) {
    terminal().printLines("# HELP %s %s\n# TYPE %1$s gauge".formatted(name, help));
    series.forEach((labels, value) -> terminal().print(name + labels + value));
  }

  private static String label(String text) {
    return Words.visible(text).replace("\\", "\\\\").replace("\"", "\\\"");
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
