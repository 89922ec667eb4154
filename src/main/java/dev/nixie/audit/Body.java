package dev.nixie.audit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;

/// What the client says about an entry. The database adds the sequence, time and login.
///
/// @param run shared by the entries of one run
/// @param source the writer's name for it; the log knows it by `identity`
/// @param causesFixed the reasons whose cause the operator stated to be fixed
public record Body(
    String run,
    String source,
    String identity,
    String note,
    String ref,
    List<String> causesFixed,
    boolean allAtOnce,
    String osUser,
    String host) {

  /// A body for this workstation, with nothing said yet.
  public static Body here(String run, String source, String identity) {
    return new Body(
        run, source, identity, "", "", List.of(), false, Workstation.USER, Workstation.HOST);
  }

  public Body saying(String note, String ref, List<String> causesFixed, boolean allAtOnce) {
    return new Body(run, source, identity, note, ref, causesFixed, allAtOnce, osUser, host);
  }

  String toJson() {
    ObjectNode json =
        LogJson.object()
            .put("run", run)
            .put("source", source)
            .put("identity", identity)
            .put("note", note)
            .put("ref", ref)
            .put("allAtOnce", allAtOnce)
            .put("osUser", osUser)
            .put("host", host);
    causesFixed.forEach(json.putArray("causesFixed")::add);
    return json.toString();
  }

  static Body parse(String text) {
    JsonNode json = LogJson.parse(text);
    return new Body(
        json.path("run").asText(),
        json.path("source").asText(),
        json.path("identity").asText(),
        json.path("note").asText(),
        json.path("ref").asText(),
        json.path("causesFixed").valueStream().map(JsonNode::asText).toList(),
        json.path("allAtOnce").asBoolean(),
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
