package dev.nixie.audit;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.nixie.letter.Facts;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What an item keeps: what a revive erases, and what finance will ask for.
///
/// @param facts for a fix, with the kind, recipient and amount that were sent
/// @param version of the letter that was acted on
/// @param deaths how often it has died again after a revive
/// @param receipt what was done, or how the outcome is known
public record Detail(Facts facts, String version, int deaths, String receipt, Trail trail) {
  /// Each as JSON, with empty text left out. A run writes one or two for each letter, so they share
  /// a generator and build no tree.
  static String[] toJson(List<Item> items) {
    String[] texts = new String[items.size()];
    var text = new CharArrayWriter();
    try (JsonGenerator json = LogJson.generator(text)) {
      for (int i = 0; i < texts.length; i++) {
        items.get(i).detail().write(json);
        json.flush();
        texts[i] = text.toString();
        text.reset();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return texts;
  }

  private void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeNumberField("attempts", facts.attempts());
    json.writeNumberField("deaths", deaths);
    if (facts.time() != null) {
      json.writeNumberField("time", facts.time().toEpochMilli());
    }
    if (trail.run() != 0) {
      json.writeNumberField("run", trail.run());
    }
    put(json, "key", facts.key());
    put(json, "reason", facts.reason());
    put(json, "kind", facts.kind());
    put(json, "recipient", facts.recipient());
    put(json, "amount", facts.amount());
    put(json, "version", version);
    put(json, "receipt", receipt);
    put(json, "ticket", trail.ticket());
    put(json, "witnessed", trail.witnessed());
    put(json, "earlier", trail.earlier());
    put(json, "twin", trail.twin());
    json.writeEndObject();
  }

  private static void put(JsonGenerator json, String name, String text) throws IOException {
    if (!text.isEmpty()) {
      json.writeStringField(name, text);
    }
  }

  /// What is missing or malformed counts as empty, as in [LogJson#parse].
  static Detail parse(byte[] utf8) {
    Fields read = LogJson.parse(utf8, Fields.class).orElseGet(Fields::new);
    return new Detail(
        new Facts(
            read.key,
            read.reason,
            read.attempts,
            read.time == null ? null : Instant.ofEpochMilli(read.time),
            read.kind,
            read.recipient,
            read.amount),
        read.version,
        read.deaths,
        read.receipt,
        new Trail(read.ticket, read.witnessed, read.earlier, read.run, read.twin));
  }

  /// Every command reads the details of all handled letters, and binding is far cheaper than a
  /// tree.
  private static final class Fields {
    int attempts;
    int deaths;
    @Nullable Long time;
    long run;
    String key = "";
    String reason = "";
    String kind = "";
    String recipient = "";
    String amount = "";
    String version = "";
    String receipt = "";
    String ticket = "";
    String witnessed = "";
    String earlier = "";
    String twin = "";
  }
}
