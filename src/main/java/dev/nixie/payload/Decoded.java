package dev.nixie.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nixie.letter.Bytes;
import dev.nixie.wording.Words;
import java.util.HexFormat;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// A payload in the form in which people read and edit it.
///
/// @param text JSON for Avro; null where there is no payload
/// @param encode turns an edited `text` back into a payload
/// @param remark what else to say about it, such as its schema or why that did not fit
public record Decoded(
    Format format, @Nullable Bytes text, UnaryOperator<Bytes> encode, String remark) {
  private static final int MAX_HEX = 64 * 1024;
  private static final int HEX_LINE = 8;

  /// What a payload is.
  public enum Format {
    NONE("No payload"),
    JSON("JSON"),
    TEXT("Text"),
    AVRO("Avro"),
    PROTOBUF("Protobuf"),
    HEX("Hex");

    private final String label;

    Format(String label) {
      this.label = label;
    }
  }

  static Decoded readOnly(Format format, String text, String remark) {
    return new Decoded(format, Bytes.of(text), UnaryOperator.identity(), remark);
  }

  /// Any payload, as offsets, bytes and their ASCII.
  public static Decoded hex(Bytes payload, String remark) {
    byte[] bytes = payload.toArray();
    var lines = new StringJoiner("\n");
    for (int from = 0; from < Math.min(bytes.length, MAX_HEX); from += HEX_LINE) {
      int to = Math.min(bytes.length, from + HEX_LINE);
      lines.add(
          "%04x  %-23s  %s"
              .formatted(
                  from,
                  HexFormat.ofDelimiter(" ").formatHex(bytes, from, to),
                  new String(bytes, from, to - from, ISO_8859_1).replaceAll("[^ -~]", ".")));
    }
    if (bytes.length > MAX_HEX) {
      lines.add("… and " + Words.count(bytes.length - MAX_HEX, "more byte"));
    }
    return readOnly(Format.HEX, lines.toString(), remark);
  }

  public boolean isEditable() {
    return format != Format.PROTOBUF && format != Format.HEX;
  }

  public String whyNotEditable() {
    return "Only JSON, text and Avro can be edited.";
  }

  /// `Avro · schema 7`.
  public String label() {
    return Words.dotted(format.label, remark);
  }
}
