package dev.nixie.payload;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.nixie.problem.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/// Turns the edited JSON of an [AvroReader] back into Avro. A part that is the same as before is
/// copied, byte for byte.
final class AvroWriter {
  private static final Pattern DECIMAL = Pattern.compile("-?\\d{1,300}(\\.\\d{1,300})?");

  /// A part of the original, as bytes and as JSON.
  private record Old(AvroReader.Part part, Json json) {
    @Nullable Old member(String name) {
      AvroReader.Part inner = part.members().get(name);
      Json value = json.members().get(name);
      return inner == null || value == null ? null : new Old(inner, value);
    }
  }

  private final byte[] original;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);

  private AvroWriter(byte[] original) {
    this.original = original;
  }

  /// Throws a [Problem] that names the value which does not fit the schema.
  static byte[] write(byte[] original, AvroReader read, Json edited) {
    var writer = new AvroWriter(original);
    try {
      writer.write(read.root().schema(), new Old(read.root(), Json.parse(read.json())), edited, "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.bytes.toByteArray();
  }

  private void write(Schema schema, @Nullable Old old, Json value, String at) throws IOException {
    if (old != null && Json.same(old.json(), value)) {
      bytes.write(original, old.part().from(), old.part().to() - old.part().from());
      return;
    }
    switch (schema.getType()) {
      case UNION -> union(schema, old, value, at);
      case RECORD -> record(schema, old, value, at);
      case ARRAY, MAP -> collection(schema, old, value, at);
      default -> {
        try {
          scalar(schema, value, at);
        } catch (IllegalArgumentException | AvroRuntimeException e) {
          throw misfit(schema, at);
        }
      }
    }
  }

  /// The branch that it had comes first, so that an edit changes no type unless it must.
  private void union(Schema schema, @Nullable Old old, Json value, String at) throws IOException {
    Old inner =
        old == null ? null : new Old(requireNonNull(old.part().members().get("")), old.json());
    var branches = new ArrayList<>(schema.getTypes());
    if (inner != null) {
      branches.sort(Comparator.comparing(branch -> !branch.equals(inner.part().schema())));
    }
    var misfits = new ArrayList<Problem>();
    for (Schema branch : branches) {
      var attempt = new AvroWriter(original);
      try {
        attempt.write(
            branch,
            inner != null && branch.equals(inner.part().schema()) ? inner : null,
            value,
            at);
        out.writeIndex(schema.getTypes().indexOf(branch));
        attempt.bytes.writeTo(bytes);
        return;
      } catch (Problem e) {
        misfits.add(branch.getType() == Schema.Type.NULL ? misfit(schema, at) : e);
      }
    }
    throw misfits.isEmpty() ? misfit(schema, at) : misfits.getFirst();
  }

  private void record(Schema schema, @Nullable Old old, Json value, String at) throws IOException {
    require(value.type() == Json.Type.OBJECT, schema, at);
    for (String name : value.members().keySet()) {
      if (schema.getField(name) == null) {
        throw new Problem("The schema has no field " + at + "/" + name + ".");
      }
    }
    for (Schema.Field field : schema.getFields()) {
      Json member = value.members().get(field.name());
      if (member == null) {
        throw new Problem("The schema needs the field " + at + "/" + field.name() + ".");
      }
      write(
          field.schema(),
          old == null ? null : old.member(field.name()),
          member,
          at + "/" + field.name());
    }
  }

  private void collection(Schema schema, @Nullable Old old, Json value, String at)
      throws IOException {
    boolean map = schema.getType() == Schema.Type.MAP;
    require(value.type() == (map ? Json.Type.OBJECT : Json.Type.ARRAY), schema, at);
    out.setItemCount(value.members().size());
    for (Map.Entry<String, Json> member : value.members().entrySet()) {
      String name = member.getKey();
      if (map) {
        out.writeString(name);
      }
      write(
          map ? schema.getValueType() : schema.getElementType(),
          old == null ? null : old.member(name),
          member.getValue(),
          at + "/" + name);
    }
    out.writeArrayEnd();
  }

  private void scalar(Schema schema, Json value, String at) throws IOException {
    String literal = value.type() == Json.Type.LITERAL ? value.scalar() : "";
    boolean string = value.type() == Json.Type.STRING;
    switch (schema.getType()) {
      case BOOLEAN -> {
        require(literal.equals("true") || literal.equals("false"), schema, at);
        out.writeBoolean(literal.equals("true"));
      }
      case INT -> out.writeInt(Integer.parseInt(literal));
      case LONG -> out.writeLong(Long.parseLong(literal));
      case FLOAT -> out.writeFloat(Float.parseFloat(literal));
      case DOUBLE -> out.writeDouble(Double.parseDouble(literal));
      case ENUM -> {
        require(string && schema.hasEnumSymbol(value.scalar()), schema, at);
        out.writeEnum(schema.getEnumOrdinal(value.scalar()));
      }
      case STRING -> {
        require(string, schema, at);
        out.writeString(value.scalar());
      }
      case BYTES, FIXED -> binary(schema, value, at);
      default -> require(value.type() == Json.Type.NULL, schema, at);
    }
  }

  private void binary(Schema schema, Json value, String at) throws IOException {
    boolean fixed = schema.getType() == Schema.Type.FIXED;
    byte[] raw;
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal type) {
      require(
          value.type() == Json.Type.LITERAL && DECIMAL.matcher(value.scalar()).matches(),
          schema,
          at);
      var conversion = new Conversions.DecimalConversion();
      var number = new BigDecimal(value.scalar());
      raw =
          fixed
              ? conversion.toFixed(number, schema, type).bytes()
              : conversion.toBytes(number, schema, type).array();
    } else {
      require(value.scalar().startsWith("0x"), schema, at);
      raw = HexFormat.of().parseHex(value.scalar().substring(2));
    }
    if (fixed) {
      require(raw.length == schema.getFixedSize(), schema, at);
      out.writeFixed(raw);
    } else {
      out.writeBytes(raw);
    }
  }

  private static void require(boolean fits, Schema schema, String at) {
    if (!fits) {
      throw misfit(schema, at);
    }
  }

  private static Problem misfit(Schema schema, String at) {
    return new Problem(
        (at.isEmpty() ? "The value" : at) + " must fit the Avro type " + describe(schema) + ".");
  }

  private static String describe(Schema schema) {
    if (schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return "decimal(" + decimal.getPrecision() + "," + decimal.getScale() + ")";
    }
    return switch (schema.getType()) {
      case UNION -> schema.getTypes().stream().map(AvroWriter::describe).collect(joining(" or "));
      case ENUM -> "enum " + schema.getEnumSymbols();
      default -> schema.getName();
    };
  }
}
