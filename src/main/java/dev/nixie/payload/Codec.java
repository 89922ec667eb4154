package dev.nixie.payload;

import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// Works out what a payload is, with the schemas that its source names.
final class Codec {
  /// Confluent's frame: a zero, then the schema's id.
  private static final int FRAME = 5;

  /// Avro's own frame: two marker bytes, then the schema's fingerprint.
  private static final int SINGLE_OBJECT = 10;

  private final @Nullable Schema schema;
  private final @Nullable SchemaRegistry registry;
  private final Protobuf protobuf;

  /// @param client the properties of the source's connection, which may name a registry
  Codec(Setting payload, Map<String, String> client) {
    schema = payload.get("schema").isPresent() ? readSchema(payload.get("schema")) : null;
    registry = SchemaRegistry.of(payload.get("registry"), client);
    protobuf = new Protobuf(payload.get("descriptor"), payload.get("message"));
  }

  /// Whether decoding can show text that the raw bytes do not.
  boolean hasSchemas() {
    return schema != null || registry != null || protobuf.hasDescriptor();
  }

  Decoded decode(@Nullable Bytes payload) {
    if (payload == null) {
      return new Decoded(Decoded.Format.NONE, null, UnaryOperator.identity(), "");
    }
    String misfit = "";
    try {
      Decoded known = hasSchemas() ? bySchema(payload.toArray()) : null;
      if (known != null) {
        return known;
      }
    } catch (Problem e) {
      misfit = Problem.describe(e);
    }
    if (payload.plainText().isPresent()) {
      Decoded.Format format = Json.isJson(payload) ? Decoded.Format.JSON : Decoded.Format.TEXT;
      return new Decoded(format, payload, UnaryOperator.identity(), misfit);
    }
    byte[] bytes = payload.toArray();
    if (misfit.isEmpty() && isFramed(bytes)) {
      misfit =
          "It may have schema "
              + ByteBuffer.wrap(bytes).getInt(1)
              + " of a registry. Set payload.registry.";
    }
    String fields = Protobuf.rawFields(bytes);
    return fields == null
        ? Decoded.hex(payload, misfit)
        : Decoded.readOnly(Decoded.Format.PROTOBUF, fields, Words.dotted("raw fields", misfit));
  }

  private @Nullable Decoded bySchema(byte[] bytes) {
    if (registry != null && isFramed(bytes)) {
      int id = ByteBuffer.wrap(bytes).getInt(1);
      SchemaRegistry.Entry entry = registry.get(id);
      if (entry.avro() != null) {
        return avro(entry.avro(), bytes, FRAME, "schema " + id);
      } else if (entry.type().equals("JSON")) {
        Bytes json = Bytes.own(Arrays.copyOfRange(bytes, FRAME, bytes.length));
        return new Decoded(
            Decoded.Format.JSON,
            json,
            edited -> framed(bytes, FRAME, edited.toArray()),
            "schema " + id);
      }
      return protobuf.decode(bytes, FRAME);
    } else if (schema != null) {
      return anyFrame(schema, bytes);
    }
    return protobuf.hasDescriptor() ? protobuf.decode(bytes, isFramed(bytes) ? FRAME : 0) : null;
  }

  /// A schema file does not say how its values are framed, and a bare value can begin like a frame.
  private static Decoded anyFrame(Schema schema, byte[] bytes) {
    boolean single =
        bytes.length >= SINGLE_OBJECT && ByteBuffer.wrap(bytes).getShort() == (short) 0xc301;
    var readings = new ArrayList<Decoded>();
    String misfit = "";
    for (int frame :
        new TreeSet<>(List.of(0, single ? SINGLE_OBJECT : isFramed(bytes) ? FRAME : 0))) {
      try {
        readings.add(avro(schema, bytes, frame, schema.getName()));
      } catch (Problem e) {
        misfit = Problem.describe(e);
      }
    }
    if (readings.size() != 1) {
      throw new Problem(
          readings.isEmpty()
              ? misfit
              : "It fits the schema both with a frame and without. Set payload.registry.");
    }
    return readings.getFirst();
  }

  private static Decoded avro(Schema schema, byte[] bytes, int frame, String remark) {
    var read = new AvroReader(schema, bytes, frame);
    return new Decoded(
        Decoded.Format.AVRO,
        Bytes.of(read.json()),
        edited -> framed(bytes, frame, AvroWriter.write(bytes, read, Json.parse(edited))),
        remark);
  }

  private static boolean isFramed(byte[] bytes) {
    return bytes.length >= FRAME && bytes[0] == 0;
  }

  private static Bytes framed(byte[] original, int frame, byte[] value) {
    return Bytes.own(
        ByteBuffer.allocate(frame + value.length).put(original, 0, frame).put(value).array());
  }

  private static Schema readSchema(Setting file) {
    try {
      return new Schema.Parser().parse(file.file().toFile());
    } catch (IOException | AvroRuntimeException e) {
      throw file.problem(
          "this is not an Avro schema: "
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + ".");
    }
  }
}
