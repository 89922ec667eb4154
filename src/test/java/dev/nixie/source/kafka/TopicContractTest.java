package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Bus;
import dev.nixie.letter.Mask;
import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import dev.nixie.source.Source;
import dev.nixie.source.SourceContract;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class TopicContractTest extends SourceContract {
  @RegisterExtension final Bus bus = new Bus();
  private final Setting yaml = Yaml.read(bus.store.file("bus.yaml", "kafka: " + Bus.address()));
  private final Cluster cluster = new Cluster("bus", yaml);
  private final Source source =
      new Topics(cluster)
          .open(
              new TopicSpec(
                  bus.dlt,
                  List.of(),
                  Set.of(),
                  "",
                  new HeaderConvention(yaml.get("headers")),
                  new PayloadRules(yaml.get("payload"), Map.of(), Mask.USUAL)));
  private int failed;

  @AfterEach
  void disconnect() {
    cluster.close();
  }

  @Override
  protected Source source() {
    return source;
  }

  @Override
  protected String addDead(String payload) {
    return bus.dead("k", payload);
  }

  @Override
  protected List<String> delivered() {
    return bus.delivered().stream().skip(failed).toList();
  }

  @Override
  protected void failDelivered() {
    for (var record : bus.read(bus.origin)) {
      bus.failAgain(record);
      failed++;
    }
  }

  @Override
  protected <T> T writing(Supplier<T> write) {
    return write.get();
  }

  @Test
  void scanFromACursorGivesOnlyTheNewTail() {
    addDead("1");
    String cursor = source.scan("", false, _ -> true).cursor();
    String added = addDead("2");

    var seen = new ArrayList<String>();
    source.scan(cursor, false, letter -> seen.add(letter.id()));
    assertThat(seen).containsExactly(added);
  }

  @Test
  void lookingJoinsNoGroupAndCreatesNoTopic() {
    bus.dead(null, Bus.bytes("v"), Bus.spring("never-made", 0, Bus.TIMEOUT));
    var groups = Set.copyOf(Bus.get(Bus.ADMIN.listGroups().all()));

    bus.cli("groups").succeeded();
    bus.cli("list", "--search", "v").succeeded();
    bus.show("0:0");
    bus.store.source("orders", "{ connection: bus, topic: never-made-dlt }");
    assertThat(bus.cli("groups").exited(1).err())
        .contains("There is no topic never-made-dlt on bus");

    assertThat(Bus.get(Bus.ADMIN.listGroups().all())).isSubsetOf(groups);
    assertThat(Bus.get(Bus.ADMIN.listTopics().names()))
        .doesNotContain("never-made", "never-made-dlt");
  }
}
