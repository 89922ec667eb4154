package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.demo.LocalKafka;
import dev.nixie.fixture.Bus;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.Programs;
import dev.nixie.fixture.Ran;
import dev.nixie.fixture.Store;
import dev.nixie.triage.Board;
import dev.nixie.triage.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/// Brokers of their own, which can be secured, paused or wrongly advertised.
class ConnectionsTest {
  private static final String PLAIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";

  @RegisterExtension final Store store = Store.withLog();
  @TempDir Path folder;

  @Test
  void brokerThatIsDownIsNamedAndDoesNotHideTheOtherSources() {
    store.dead("evt_1", "STORE.FAILURE");
    store.connectionAlso("bus: { kafka: \"127.0.0.1:%d\" }".formatted(LocalKafka.freePort()));
    store.profileAlso("  orders: { connection: bus, topic: orders-dlt }");

    Ran groups = store.cli("ana", "groups").exited(1);

    assertThat(groups.out()).contains("STORE.FAILURE");
    assertThat(groups.err()).contains("Cannot reach bus (127.0.0.1:");
  }

  @Test
  void unreachableAdvertisedListenerIsNamed() {
    int outer = LocalKafka.freePort();
    int nobody = LocalKafka.freePort();
    try (var broker =
        new LocalKafka(folder.resolve("data"), outer, nobody, "PLAINTEXT", Map.of())) {
      create(broker, "orders-dlt");
      connect(outer, "");

      assertThat(store.cli("ana", "groups").exited(1).err())
          .contains("advertised listener 127.0.0.1:" + nobody);
    }
  }

  @Test
  void tlsAndSaslWorkAndEachFaultIsNamedWithoutItsSecret() throws Exception {
    Path keys = Programs.keyStore(folder);
    int outer = LocalKafka.freePort();
    var settings =
        Map.of(
            "ssl.keystore.location", keys.toString(),
            "ssl.keystore.password", "changeit",
            "sasl.enabled.mechanisms", "PLAIN",
            "listener.name.outer.plain.sasl.jaas.config", PLAIN + "user_ana=\"s3cret\";",
            "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users", "User:ANONYMOUS");
    try (var broker = new LocalKafka(folder.resolve("data"), outer, outer, "SASL_SSL", settings);
        Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      create(broker, "orders");
      create(broker, "orders-dlt");
      fill(broker, 1);
      String login =
          "security.protocol=SASL_SSL\nsasl.mechanism=PLAIN\ngroup.id=service\nsasl.jaas.config="
              + PLAIN
              + "username=\"ana\" ";
      String trust = "\nssl.truststore.location=" + keys + "\nssl.truststore.password=changeit";

      connect(outer, login + "password=\"s3cret\";");
      assertThat(store.cli("ana", "groups").exited(1).err()).contains("TLS to bus");
      connect(outer, login + "password=\"wr0ng\";" + trust);
      assertThat(store.cli("ana", "groups").exited(1).err())
          .contains("refused the login")
          .doesNotContain("wr0ng");
      connect(outer, login + "password s3cret;" + trust);
      assertThat(store.cli("ana", "groups").exited(1).err())
          .contains("sasl.jaas.config")
          .doesNotContain("s3cret");

      connect(outer, login + "password=\"s3cret\";" + trust);
      assertThat(store.cli("ana", "groups").exited(1).err())
          .contains("ACL is missing", "Describe on topic orders-dlt");
      allow(admin, "*", AclOperation.DESCRIBE);
      assertThat(store.cli("ana", "groups").exited(1).err()).contains("Read on topic orders-dlt");
      allow(admin, "orders-dlt", AclOperation.READ);
      assertThat(store.cli("ana", "groups").succeeded().err())
          .contains("DescribeConfigs on topic orders-dlt");
      Ran denied = store.cli("ana", "revive", "--all", "--yes");
      assertThat(denied.out() + denied.err()).contains("Write on topic orders");
      allow(admin, "orders", AclOperation.WRITE);
      assertThat(
              store.cli("ana", "revive", "--all", "--yes", "--json").succeeded().fields("outcome"))
          .containsExactly("done");
    }
  }

  @Test
  void searchFindsTheLastRecordOrFailsWhenTheBrokerPauses() {
    int outer = LocalKafka.freePort();
    try (var link = new Link(outer);
        var broker =
            new LocalKafka(folder.resolve("data"), outer, link.port(), "PLAINTEXT", Map.of())) {
      create(broker, "orders-dlt");
      fill(broker, 200_000);
      connect(link.port(), "");
      assertThat(
              store
                  .cli("ana", "list", "--search", "value 199999", "--json")
                  .succeeded()
                  .fields("id"))
          .containsExactly("0:199999");

      Console console = store.console("ana");
      Selection last = Selection.UNHANDLED.searching("value 199999");
      console.readAll(Selection.UNHANDLED);
      Board board = console.board();
      assertThatThrownBy(() -> board.searchSources(last, link::freeze))
          .hasMessageContaining("incomplete");
      assertThat(board.select(last).uncovered()).isPositive();
    }
  }

  @Test
  void sendWhoseAnswerIsLostIsInDoubtUntilItsCopyIsFound() {
    int outer = LocalKafka.freePort();
    try (var link = new Link(outer);
        var broker =
            new LocalKafka(folder.resolve("data"), outer, link.port(), "PLAINTEXT", Map.of())) {
      create(broker, "orders");
      create(broker, "orders-dlt");
      fill(broker, 1);
      connect(link.port(), "");
      link.cutAt("nixie-revived", Link.Cut.FOR_GOOD_AFTER_THE_SERVER_HEARS);

      assertThat(store.cli("ana", "revive", "--all", "--yes", "--json").exited(3).fields("outcome"))
          .containsExactly("in-doubt");
      link.up();

      assertThat(store.cli("ben", "list", "--state", "all", "--json").fields("state"))
          .containsExactly("sent");
      assertThat(store.cli("ben", "audit", "list", "--json").fields("action"))
          .containsExactly("revive", "stop", "found");
    }
  }

  private void connect(int port, String properties) {
    store.file("client.properties", properties);
    store.connectionAlso(
        "bus: { kafka: \"127.0.0.1:%d\", properties: client.properties }".formatted(port));
    store.source("orders", "{ connection: bus, topic: orders-dlt }");
  }

  private static void create(LocalKafka broker, String topic) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", broker.address()))) {
      Bus.get(admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all());
    }
  }

  private static void fill(LocalKafka broker, int records) {
    try (var producer =
        new KafkaProducer<>(
            Map.of("bootstrap.servers", broker.address()),
            new ByteArraySerializer(),
            new ByteArraySerializer())) {
      for (int i = 0; i < records; i++) {
        producer.send(
            new ProducerRecord<>(
                "orders-dlt",
                0,
                (byte[]) null,
                Bus.bytes("value " + i),
                Bus.spring("orders", 0, Bus.TIMEOUT)));
      }
    }
  }

  private static void allow(Admin admin, String topic, AclOperation operation) {
    var acl =
        new AclBinding(
            new ResourcePattern(ResourceType.TOPIC, topic, PatternType.LITERAL),
            new AccessControlEntry("User:ana", "*", operation, AclPermissionType.ALLOW));
    Bus.get(admin.createAcls(List.of(acl)).all());
    await().until(() -> !Bus.get(admin.describeAcls(acl.toFilter()).values()).isEmpty());
  }
}
