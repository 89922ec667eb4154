package dev.nixie.audit;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.letter.Mask;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// What the client says about an entry. The database adds the sequence, time and login.
///
/// @param source the writer's name for it; the log knows it by `identity`
/// @param causesFixed the reasons whose cause the operator stated to be fixed
/// @param about what else an entry of its kind must say
public record Body(
    String source,
    String identity,
    String note,
    String ref,
    List<String> causesFixed,
    boolean allAtOnce,
    Map<String, String> about,
    String osUser,
    String host) {
  /// The key of `about` for the digest of a frozen plan.
  public static final String COPY = "copy";

  /// A body for this workstation, with nothing said yet.
  public static Body here(String source, String identity) {
    return new Body(
        source, identity, "", "", List.of(), false, Map.of(), Workstation.USER, Workstation.HOST);
  }

  public Body saying(String note, String ref, List<String> causesFixed, boolean allAtOnce) {
    return new Body(source, identity, note, ref, causesFixed, allAtOnce, about, osUser, host);
  }

  public Body noting(String text) {
    return saying(text.strip(), ref, causesFixed, allAtOnce);
  }

  public Body with(Map<String, String> more) {
    var all = new HashMap<>(about);
    all.putAll(more);
    return new Body(source, identity, note, ref, causesFixed, allAtOnce, all, osUser, host);
  }

  public String about(String key) {
    return about.getOrDefault(key, "");
  }

  /// With nothing that people typed or letters said left in clear.
  Body masked(Mask mask) {
    var shown = new TreeMap<>(about);
    shown.computeIfPresent(Line.SUMMARY, (_, summary) -> mask.text(summary));
    return saying(
            mask.text(note),
            mask.text(ref),
            causesFixed.stream().map(mask::text).toList(),
            allAtOnce)
        .with(shown);
  }

  String toJson() {
    ObjectNode json =
        LogJson.object()
            .put("source", source)
            .put("identity", identity)
            .put("note", note)
            .put("ref", ref)
            .put("allAtOnce", allAtOnce)
            .put("osUser", osUser)
            .put("host", host);
    causesFixed.forEach(json.putArray("causesFixed")::add);
    new TreeMap<>(about).forEach(json.putObject("about")::put);
    return json.toString();
  }

  static Body parse(String text) {
    JsonNode json = LogJson.parse(text);
    return new Body(
        json.path("source").asText(),
        json.path("identity").asText(),
        json.path("note").asText(),
        json.path("ref").asText(),
        json.path("causesFixed").valueStream().map(JsonNode::asText).toList(),
        json.path("allAtOnce").asBoolean(),
        json.path("about")
            .propertyStream()
            .collect(toMap(Map.Entry::getKey, one -> one.getValue().asText())),
        json.path("osUser").asText(),
        json.path("host").asText());
  }

  /// Looked up on first use only.
  private static final class Workstation {
    static final String USER = System.getProperty("user.name", "");
    static final String HOST = hostName();

    private static String hostName() {
      try {
        return InetAddress.getLocalHost().getHostName();
      } catch (UnknownHostException e) {
        return System.getenv().getOrDefault("HOSTNAME", "unknown");
      }
    }
  }
}
