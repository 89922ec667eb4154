package dev.nixie.discovery;

import dev.nixie.wording.Words;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/// The kinds of server that a profile can connect to. A connection says which by the key of that
/// name.
public enum ServerKind {
  POSTGRES("store", "table", "ssh"),
  KAFKA("bus", "topic", "properties"),
  SQS("aws", "queue", "aws-profile"),
  REDIS("cache", "stream", "ca");

  private final String usualName;
  private final String part;
  private final String option;

  ServerKind(String usualName, String part, String option) {
    this.option = option;
    this.usualName = usualName;
    this.part = part;
  }

  /// Where it has none of the keys, it is a database whose address is missing.
  public static ServerKind of(Set<String> connectionKeys) {
    return Stream.of(KAFKA, SQS, REDIS)
        .filter(kind -> connectionKeys.contains(Words.name(kind)))
        .findFirst()
        .orElse(POSTGRES);
  }

  /// By what an operator has pasted. SQS is known by a region, an endpoint, or a queue's URL or
  /// ARN.
  public static ServerKind at(String address) {
    String text = address.strip().toLowerCase(Locale.ROOT);
    if (text.matches("(?s)(jdbc:)?postgres\\w*://.*")) {
      return POSTGRES;
    } else if (text.matches("(?s)rediss?://.*")) {
      return REDIS;
    }
    return text.matches("(?s)https?://.*|arn:.*|[a-z]{2,4}(-[a-z]+){1,2}-\\d") ? SQS : KAFKA;
  }

  /// What a new profile calls such a connection.
  public String usualName() {
    return usualName;
  }

  /// The one further key of a connection that can be given on connecting.
  public String option() {
    return option;
  }

  /// What holds its dead letters, which is also the key by which a source names one.
  public String part() {
    return part;
  }
}
