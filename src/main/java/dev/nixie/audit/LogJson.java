package dev.nixie.audit;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.Writer;
import java.util.Optional;

/// The JSON inside the log. It is stored as text, where an escaped NUL does no harm.
public final class LogJson {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .visibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .defaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.SKIP))
          .build();

  private LogJson() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /// Any operator can append, so one bad entry must not make the log unreadable for the rest.
  public static JsonNode parse(String text) {
    try {
      return MAPPER.readTree(text);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /// Like [#parse], into the fields of a class.
  static <T> Optional<T> parse(byte[] utf8, Class<T> type) {
    try {
      return Optional.ofNullable(MAPPER.readValue(utf8, type));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /// It writes nothing between one value and the next.
  static JsonGenerator generator(Writer out) throws IOException {
    return MAPPER.createGenerator(out).setRootValueSeparator(null);
  }
}
