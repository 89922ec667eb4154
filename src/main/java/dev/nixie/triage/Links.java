package dev.nixie.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.settings.Setting;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/// A source's link templates, which open a letter in the team's logs or tracing.
public final class Links {
  private static final Pattern HOLE = Pattern.compile("\\{([\\w:. -]+)}");
  private static final List<String> NAMES =
      List.of("id", "key", "reason", "kind", "recipient", "time", "from", "to");

  /// `from` and `to` lie this far on each side of the letter's time.
  private static final Duration AROUND = Duration.ofHours(1);

  private final Map<String, String> templates = new LinkedHashMap<>();

  /// A letter fills in only what follows the host, so it cannot choose where a link leads.
  Links(Setting links) {
    links
        .entries()
        .forEach((label, template) -> {
          if (!template.text().matches("https?://[\\w.:-]+[/?#].*")) {
            throw template.problem(
                "a link begins with https://HOST/, and has its {fields} after that.");
          }
          HOLE.matcher(template.text())
              .results()
              .map(hole -> hole.group(1))
              .filter(name -> !NAMES.contains(name) && !name.matches("(header|detail):.+"))
              .findFirst()
              .ifPresent(name -> {
                throw template.problem(
                    "{"
                        + name
                        + "} is not known. Use "
                        + String.join(", ", NAMES)
                        + ", header:NAME or detail:LABEL.");
              });
          templates.put(label, template.text());
        });
  }

  /// By label. A link is left out where the letter lacks one of its fields.
  public Map<String, URI> to(Letter letter) {
    var links = new LinkedHashMap<String, URI>();
    templates.forEach((label, template) -> {
      if (HOLE.matcher(template)
          .results()
          .noneMatch(hole -> value(letter, hole.group(1)).isEmpty())) {
        String filled =
            HOLE.matcher(template).replaceAll(hole -> encoded(value(letter, hole.group(1))));
        links.put(
            label,
            URI.create(
                Pattern.compile("[^\\w.~:/?#@!$&'()*+,;=%-]|%(?!\\p{XDigit}{2})|(?<=#.{0,9999})#")
                    .matcher(filled)
                    .replaceAll(odd -> encoded(odd.group()))));
      }
    });
    return links;
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  private static String value(Letter letter, String name) {
    Facts facts = letter.facts();
    Optional<Instant> time = Optional.ofNullable(facts.time());
    String part = name.substring(name.indexOf(':') + 1);
    return switch (name) {
      case "id" -> letter.id();
      case "key" -> facts.key();
      case "reason" -> facts.reason();
      case "kind" -> facts.kind();
      case "recipient" -> facts.recipient();
      case "time" -> time.map(Instant::toString).orElse("");
      case "from", "to" ->
          time.map(at ->
                  Long.toString(
                      (name.equals("to") ? at.plus(AROUND) : at.minus(AROUND)).toEpochMilli()))
              .orElse("");
      default ->
          name.startsWith("detail:") && letter.contents() != null
              ? letter.contents().details().getOrDefault(part, "")
              : letter.envelope().headers().stream()
                  .filter(header -> header.name().equals(part))
                  .map(Header::text)
                  .findFirst()
                  .orElse("");
    };
  }
}
