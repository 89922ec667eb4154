package dev.nixie.payload;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.DescriptorProtos;
import com.google.protobuf.Descriptors;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UnknownFieldSet;
import dev.nixie.letter.Bytes;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Shows Protobuf by a descriptor file's names, or by its raw field numbers.
final class Protobuf {
  private static final int MAX_DEPTH = 24;

  /// Guessing at nested fields reads a value once per level, so larger ones are shown as hex.
  private static final int MAX_RAW = 1 << 20;

  private final Descriptors.@Nullable Descriptor type;

  /// @param descriptor a file from `protoc --include_imports --descriptor_set_out`
  Protobuf(Setting descriptor, Setting message) {
    type = descriptor.isPresent() || message.isPresent() ? find(descriptor, message) : null;
  }

  boolean hasDescriptor() {
    return type != null;
  }

  /// @param frame the length of a registry's frame, which is followed by the message's place in its
  ///   schema; or 0
  Decoded decode(byte[] bytes, int frame) {
    try {
      CodedInputStream in = CodedInputStream.newInstance(bytes, frame, bytes.length - frame);
      for (int places = frame == 0 ? 0 : in.readSInt32(); places > 0; places--) {
        in.readSInt32();
      }
      if (type == null) {
        return Decoded.readOnly(
            Decoded.Format.PROTOBUF, print(UnknownFieldSet.parseFrom(in), 0), "raw fields");
      }
      DynamicMessage value = DynamicMessage.newBuilder(type).mergeFrom(in).buildPartial();
      return Decoded.readOnly(
          Decoded.Format.PROTOBUF,
          TextFormat.printer().escapingNonAscii(false).printToString(value),
          type.getFullName());
    } catch (IOException e) {
      throw new Problem(
          "It is not a Protobuf " + (type == null ? "message" : type.getFullName()) + ".", e);
    }
  }

  /// Null where the bytes are no message.
  static @Nullable String rawFields(byte[] bytes) {
    return bytes.length > MAX_RAW ? null : nested(bytes, 0);
  }

  private static @Nullable String nested(byte[] bytes, int depth) {
    try {
      return depth > MAX_DEPTH ? null : print(UnknownFieldSet.parseFrom(bytes), depth);
    } catch (InvalidProtocolBufferException notAMessage) {
      return null;
    }
  }

  private static String print(UnknownFieldSet message, int depth) {
    var out = new StringBuilder();
    String indent = "  ".repeat(depth);
    message
        .asMap()
        .forEach((number, field) ->
            Stream.of(
                    field.getVarintList().stream().map(Object::toString),
                    field.getFixed32List().stream()
                        .map(bits -> "0x%08x  # %s".formatted(bits, Float.intBitsToFloat(bits))),
                    field.getFixed64List().stream()
                        .map(
                            bits -> "0x%016x  # %s".formatted(bits, Double.longBitsToDouble(bits))),
                    field.getLengthDelimitedList().stream()
                        .map(value -> delimited(value.toByteArray(), depth)),
                    field.getGroupList().stream()
                        .map(group -> "{\n" + print(group, depth + 1) + indent + "}"))
                .flatMap(values -> values)
                .forEach(value ->
                    out.append(indent).append(number).append(": ").append(value).append('\n')));
    return out.toString();
  }

  /// A message whose first field is text begins with a line feed.
  private static String delimited(byte[] bytes, int depth) {
    Optional<String> text = Bytes.own(bytes).plainText().map(Json::quote);
    String inner =
        text.isPresent() && (bytes.length == 0 || bytes[0] != '\n')
            ? null
            : nested(bytes, depth + 1);
    return inner == null
        ? text.orElseGet(() -> "0x" + Bytes.own(bytes).hex())
        : "{\n" + inner + "  ".repeat(depth) + "}";
  }

  private static Descriptors.Descriptor find(Setting descriptor, Setting message) {
    var files = new HashMap<String, Descriptors.FileDescriptor>();
    try {
      byte[] set = Files.readAllBytes(descriptor.file());
      for (DescriptorProtos.FileDescriptorProto file :
          DescriptorProtos.FileDescriptorSet.parseFrom(set).getFileList()) {
        files.put(
            file.getName(),
            Descriptors.FileDescriptor.buildFrom(
                file, files.values().toArray(Descriptors.FileDescriptor[]::new)));
      }
    } catch (IOException | Descriptors.DescriptorValidationException e) {
      throw descriptor.problem(
          "this is not a whole descriptor set. Make one with protoc --include_imports --descriptor_set_out.");
    }
    List<Descriptors.Descriptor> types =
        files.values().stream()
            .flatMap(file -> file.getMessageTypes().stream())
            .flatMap(Protobuf::withNested)
            .toList();
    return types.stream()
        .filter(one -> one.getFullName().equals(message.text()))
        .findFirst()
        .orElseThrow(() ->
            message.problem(
                "the descriptor has only "
                    + Words.clipped(
                        types.stream()
                            .map(Descriptors.Descriptor::getFullName)
                            .sorted()
                            .collect(joining(", ")),
                        400)
                    + "."));
  }

  private static Stream<Descriptors.Descriptor> withNested(Descriptors.Descriptor type) {
    return Stream.concat(
        Stream.of(type), type.getNestedTypes().stream().flatMap(Protobuf::withNested));
  }
}
