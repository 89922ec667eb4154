package dev.nixie.payload;

import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/// Reads an Avro value as JSON, and notes where each part of it lies, so that an edit can leave the
/// other parts' bytes alone. A union is shown as its value, a decimal as a number, bytes as hex.
final class AvroReader {
  /// Values such as null take no bytes, so a few bytes can ask for any number of them.
  private static final int MAX_VALUES = 2_000_000;

  private static final int MAX_DECIMAL_BYTES = 128;

  /// Where a value lies.
  ///
  /// @param members by field name, map key or array index; a union has its value under `""`
  record Part(Schema schema, int from, int to, Map<String, Part> members) {}

  private final int length;
  private final ByteArrayInputStream input;
  private final BinaryDecoder in;
  private final StringBuilder json = new StringBuilder();
  private final Part root;
  private int values;

  /// Throws a [Problem] unless the bytes from `from` on are exactly one value of the schema.
  AvroReader(Schema schema, byte[] bytes, int from) {
    length = bytes.length;
    input = new ByteArrayInputStream(bytes, from, length - from);
    in = DecoderFactory.get().directBinaryDecoder(input, null);
    try {
      root = read(schema, 0);
      if (input.available() > 0) {
        throw new IOException("bytes are left over");
      }
    } catch (IOException
        | AvroRuntimeException
        | IndexOutOfBoundsException
        | UnsupportedOperationException
        | NumberFormatException e) {
      throw new Problem("It does not fit the Avro schema " + schema.getName() + ".", e);
    }
  }

  String json() {
    return json.toString();
  }

  Part root() {
    return root;
  }

  private Part read(Schema schema, int depth) throws IOException {
    if (depth >= Json.MAX_DEPTH || ++values > MAX_VALUES) {
      throw new Problem(
          "It is nested too deeply, or has more than " + Words.count(MAX_VALUES, "value") + ".");
    }
    int from = length - input.available();
    Map<String, Part> members =
        switch (schema.getType()) {
          case UNION -> Map.of("", read(schema.getTypes().get(in.readIndex()), depth + 1));
          case RECORD -> record(schema, depth);
          case ARRAY, MAP -> collection(schema, depth);
          default -> {
            json.append(scalar(schema));
            yield Map.of();
          }
        };
    return new Part(schema, from, length - input.available(), members);
  }

  private Map<String, Part> record(Schema schema, int depth) throws IOException {
    var members = new HashMap<String, Part>();
    json.append('{');
    for (Schema.Field field : schema.getFields()) {
      json.append(members.isEmpty() ? "" : ",").append(Json.quote(field.name())).append(':');
      members.put(field.name(), read(field.schema(), depth + 1));
    }
    json.append('}');
    return members;
  }

  /// Arrays and maps both come in counted blocks.
  private Map<String, Part> collection(Schema schema, int depth) throws IOException {
    boolean map = schema.getType() == Schema.Type.MAP;
    var members = new HashMap<String, Part>();
    json.append(map ? '{' : '[');
    for (long left = in.readArrayStart(); left > 0; left = left > 1 ? left - 1 : in.arrayNext()) {
      String name = map ? bytes(in.readLong()).text() : Integer.toString(members.size());
      json.append(members.isEmpty() ? "" : ",").append(map ? Json.quote(name) + ":" : "");
      members.put(name, read(map ? schema.getValueType() : schema.getElementType(), depth + 1));
    }
    json.append(map ? '}' : ']');
    return members;
  }

  private String scalar(Schema schema) throws IOException {
    return switch (schema.getType()) {
      case BOOLEAN -> Boolean.toString(in.readBoolean());
      case INT -> Integer.toString(in.readInt());
      case LONG -> Long.toString(in.readLong());
      case FLOAT -> real(Float.toString(in.readFloat()));
      case DOUBLE -> real(Double.toString(in.readDouble()));
      case ENUM -> Json.quote(schema.getEnumSymbols().get(in.readEnum()));
      case STRING -> Json.quote(bytes(in.readLong()).text());
      case BYTES -> binary(schema, bytes(in.readLong()));
      case FIXED -> binary(schema, bytes(schema.getFixedSize()));
      default -> "null";
    };
  }

  /// JSON has no number for NaN or infinity.
  private static String real(String spelled) {
    return Character.isDigit(spelled.charAt(spelled.length() - 1)) ? spelled : Json.quote(spelled);
  }

  private static String binary(Schema schema, Bytes bytes) {
    return schema.getLogicalType() instanceof LogicalTypes.Decimal decimal
            && bytes.size() <= MAX_DECIMAL_BYTES
        ? new BigDecimal(new BigInteger(bytes.toArray()), decimal.getScale()).toPlainString()
        : Json.quote("0x" + bytes.hex());
  }

  private Bytes bytes(long count) throws IOException {
    if (count < 0 || count > input.available()) {
      throw new EOFException();
    }
    return Bytes.own(input.readNBytes((int) count));
  }
}
