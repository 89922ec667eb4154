package dev.nixie.payload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.UnknownFieldSet;
import com.sun.net.httpserver.HttpServer;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Yaml;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SchemasTest {
  private static final String ORDER =
      """
      {"type": "record", "name": "Order", "fields": [
        {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 10, "scale": 2}},
        {"name": "note", "type": ["null", "string"]},
        {"name": "size", "type": ["int", "long"]},
        {"name": "tags", "type": {"type": "map", "values": "int"}}]}
      """;

  /// 40.58, "a", a long 1, and a map of z and b in two blocks.
  private static final String VALUE = "040fda" + "020261" + "0202" + "02027a02" + "02026204" + "00";

  @TempDir Path folder;

  @Test
  void editKeepsTheSchemaIdAndEveryOtherByte() throws IOException {
    HttpServer registry =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    var logins = new ArrayList<String>();
    registry.createContext(
        "/schemas/ids/7",
        exchange -> {
          logins.add(exchange.getRequestHeaders().getFirst("Authorization"));
          byte[] body = ("{\"schema\": " + Json.quote(ORDER) + "}").getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    registry.start();
    try {
      PayloadRules rules =
          rules(
              "registry: http://127.0.0.1:" + registry.getAddress().getPort(),
              Map.of("basic.auth.user.info", "a:b"));
      Bytes payload = hex("0000000007" + VALUE);

      assertThat(rules.decode(payload).text().text())
          .isEqualTo("{\"price\":40.58,\"note\":\"a\",\"size\":1,\"tags\":{\"z\":1,\"b\":2}}");
      assertThat(rules.edit(payload, Edit.set("/note", "\"b\"")).payload())
          .isEqualTo(hex("0000000007" + VALUE.replace("020261", "020262")));
      assertThat(rules.decode(hex("0000000008" + VALUE)).label())
          .contains("Hex", "Schema 8", "does not have it");
      assertThat(logins).containsExactly("Basic YTpi");
    } finally {
      registry.stop(0);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /price  | 1.5   | 040fda       | 040096
          /note   | null  | 020261       | 00
          /size   | 2     | 610202       | 610204
          /tags/z | 3     | 02027a0202026204 | 04027a06026204
          """)
  void editedValueKeepsItsType(String pointer, String json, String old, String now)
      throws IOException {
    assertThat(avro().edit(hex(VALUE), Edit.set(pointer, json)).payload().hex())
        .isEqualTo(VALUE.replace(old, now));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          /price  | 1.555        | /price must fit the Avro type decimal(10,2)
          /price  | 123456789012 | decimal(10,2)
          /price  | 1e999999999  | decimal(10,2)
          /note   | 5            | /note must fit the Avro type string
          /tags/z | 1.5          | /tags/z must fit the Avro type int
          /more   | 1            | The schema has no field /more
          """)
  void editThatBreaksTheSchemaIsRefused(String pointer, String json, String why)
      throws IOException {
    PayloadRules rules = avro();

    assertThatThrownBy(() -> rules.edit(hex(VALUE), Edit.set(pointer, json)))
        .isInstanceOf(Problem.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"feffffff0f", "040fda0a", VALUE + "00", "00", "040fda000002feffffff07"})
  void valueThatDoesNotFitIsStillShown(String value) throws IOException {
    Decoded decoded = avro().decode(hex(value));

    assertThat(decoded.isEditable()).isFalse();
    assertThat(decoded.remark()).contains("does not fit the Avro schema Order");
  }

  @Test
  void protobufIsNamedByADescriptor() throws IOException {
    var files =
        DescriptorProtos.FileDescriptorSet.newBuilder()
            .addFile(com.google.protobuf.Duration.getDescriptor().getFile().toProto());
    Files.write(folder.resolve("types.desc"), files.build().toByteArray());

    PayloadRules rules =
        rules("{ descriptor: types.desc, message: google.protobuf.Duration }", Map.of());

    assertThat(rules.decode(hex("089601")).text().text()).isEqualTo("seconds: 150\n");
    assertThat(rules.decode(hex("000000000900089601")).text().text()).isEqualTo("seconds: 150\n");
    assertThatThrownBy(() -> rules("{ descriptor: types.desc, message: Nope }", Map.of()))
        .hasMessageContaining("only google.protobuf.Duration");
  }

  @Test
  void deeplyNestedProtobufIsShownOnlySoDeep() throws IOException {
    ByteString value = ByteString.copyFrom(new byte[] {8, 1});
    for (int i = 0; i < 3_000; i++) {
      value =
          UnknownFieldSet.newBuilder()
              .addField(1, UnknownFieldSet.Field.newBuilder().addLengthDelimited(value).build())
              .build()
              .toByteString();
    }

    assertThat(rules("locked: []", Map.of()).decode(Bytes.own(value.toByteArray())).text().text())
        .hasLineCount(49);
  }

  @Test
  void registrysPasswordNeverTravelsInTheClear() {
    assertThatThrownBy(
            () -> rules("registry: http://registry.invalid", Map.of("basic.auth.user.info", "a:b")))
        .hasMessageContaining("Use https");
    assertThatThrownBy(() -> rules("registry: https://a:s3cret@registry.invalid", Map.of()))
        .hasMessageContaining("basic.auth.user.info")
        .hasMessageNotContaining("s3cret");
  }

  private PayloadRules avro() throws IOException {
    Files.writeString(folder.resolve("order.avsc"), ORDER);
    return rules("schema: order.avsc", Map.of());
  }

  private PayloadRules rules(String yaml, Map<String, String> client) throws IOException {
    return new PayloadRules(
        Yaml.read(Files.writeString(folder.resolve("payload.yaml"), yaml)), client, Mask.USUAL);
  }

  private static Bytes hex(String digits) {
    return Bytes.own(HexFormat.of().parseHex(digits));
  }
}
