package dev.nixie.payload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nixie.problem.Problem;
import dev.nixie.settings.Setting;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/// Reads schemas from a Confluent-compatible registry. A letter supplies only a number.
final class SchemaRegistry {
  private static final Duration TIMEOUT = Duration.ofSeconds(5);
  private static final int MAX_ANSWER = 4 << 20;
  private static final int MAX_REFERENCES = 200;

  /// A registry that has failed is left alone this long, so that many letters do not each wait.
  private static final Duration REST = Duration.ofSeconds(5);

  /// @param avro null for any other type of schema
  record Entry(String type, @Nullable Schema avro) {}

  private record Failure(Problem problem, Instant until) {}

  private final URI base;
  private final String login;
  private final Map<Integer, Entry> known = new HashMap<>();
  private final Map<Integer, Failure> failed = new HashMap<>();
  private @Nullable Failure down;
  private @Nullable HttpClient http;

  private SchemaRegistry(URI base, String login) {
    this.base = base;
    this.login = login;
  }

  /// The profile's registry, or else that of the connection's properties, or null.
  static @Nullable SchemaRegistry of(Setting url, Map<String, String> client) {
    String text =
        url.text(client.getOrDefault("schema.registry.url", "")).split(",", -1)[0].strip();
    if (text.isEmpty()) {
      return null;
    } else if (!text.matches("https?://[\\w.:\\[\\]-]+(/[\\w./~-]*)?")) {
      throw url.problem(
          "write the registry as https://HOST:PORT. Its login belongs in the connection's properties, as basic.auth.user.info.");
    }
    URI base = URI.create(text.endsWith("/") ? text : text + "/");
    String login = client.getOrDefault("basic.auth.user.info", "");
    if (!login.isEmpty()
        && !text.matches("https:.*|http://(localhost|127\\.0\\.0\\.1|\\[::1])([:/].*)?")) {
      throw url.problem("the registry's password would travel in the clear. Use https.");
    }
    return new SchemaRegistry(base, login);
  }

  synchronized Entry get(int id) {
    Entry entry = known.get(id);
    if (entry != null) {
      return entry;
    }
    for (Failure failure : Arrays.asList(down, failed.get(id))) {
      if (failure != null && failure.until().isAfter(Instant.now())) {
        throw failure.problem();
      }
    }
    try {
      JsonNode answer = fetch("schemas/ids/" + id);
      String type = answer.path("schemaType").asText("AVRO");
      entry =
          new Entry(
              type,
              type.equals("AVRO") ? avro(answer, new Schema.Parser(), new HashSet<>()) : null);
    } catch (Problem | AvroRuntimeException e) {
      var problem = new Problem("Schema " + id + " could not be read. " + e.getMessage(), e);
      failed.put(id, new Failure(problem, Instant.now().plus(REST)));
      throw problem;
    }
    known.put(id, entry);
    return entry;
  }

  /// The schemas that it refers to must be parsed first.
  private Schema avro(JsonNode answer, Schema.Parser parser, Set<String> seen) {
    for (JsonNode reference : answer.path("references")) {
      String subject =
          URLEncoder.encode(reference.path("subject").asText(), UTF_8)
              .replace("+", "%20")
              .replace(".", "%2E");
      String path = "subjects/" + subject + "/versions/" + reference.path("version").asInt();
      if (seen.size() < MAX_REFERENCES && seen.add(path)) {
        avro(fetch(path), parser, seen);
      }
    }
    return parser.parse(answer.path("schema").asText());
  }

  private JsonNode fetch(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(base.resolve(path)).timeout(TIMEOUT);
    if (!login.isEmpty()) {
      request.header(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
    }
    if (http == null) {
      http = HttpClient.newBuilder().connectTimeout(TIMEOUT).build();
    }
    try {
      HttpResponse<String> response =
          http.send(
              request.build(),
              HttpResponse.BodyHandlers.limiting(HttpResponse.BodyHandlers.ofString(), MAX_ANSWER));
      return switch (response.statusCode()) {
        case 200 -> new JsonMapper().readTree(response.body());
        case 404 -> throw new Problem("The registry does not have it.");
        case 401, 403 ->
            throw new Problem("The registry refused the login. Check basic.auth.user.info.");
        default ->
            throw new Problem("The registry answered with status " + response.statusCode() + ".");
      };
    } catch (IOException | InterruptedException e) {
      var problem = new Problem("The registry at " + base + " does not answer.", e);
      down = new Failure(problem, Instant.now().plus(REST));
      throw problem;
    }
  }
}
