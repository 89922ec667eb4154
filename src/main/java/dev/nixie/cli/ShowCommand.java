package dev.nixie.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.nixie.console.Console;
import dev.nixie.console.Inspection;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Decoded;
import dev.nixie.payload.Json;
import dev.nixie.payload.PayloadText;
import dev.nixie.problem.Problem;
import dev.nixie.triage.Row;
import dev.nixie.wording.Words;
import java.net.URI;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "show", description = "Show one letter with its payload and history.")
final class ShowCommand extends ConsoleCommand {
  @Option(names = "--source", paramLabel = "S", description = "Needed where there are several.")
  String source = "";

  @Option(names = "--id", paramLabel = "ID", required = true, description = "The letter.")
  String id = "";

  @Option(names = "--raw", description = "Print the payload alone, exactly as it is stored.")
  boolean raw;

  @Option(
      names = "--reveal",
      description = "With nothing masked. This goes into the log, as --raw does.")
  boolean reveal;

  @Option(names = "--hex", description = "Show the payload as bytes, whatever it is.")
  boolean hex;

  @Override
  int run(Console console) {
    if (source.isEmpty() && console.sources().size() > 1) {
      throw usage("Say which source with --source: " + String.join(", ", console.sources()) + ".");
    }
    var ref = new LetterRef(source.isEmpty() ? console.sources().getFirst() : source, id);
    console.queues().fetch(ref);
    Inspection letter = console.inspect(ref);
    // With no log to record it, a payload that hides nothing can still be printed.
    if (letter.row() != null
        && (reveal || (raw && (letter.hidesPayload() || console.audit().access().canWrite())))) {
      letter = console.reveal(ref);
    }
    Row row = letter.row();
    if (row == null) {
      throw new Problem(
          "%s: %s To find a letter by its key, use `nixie find`.".formatted(id, letter.advice()));
    } else if (raw) {
      if (letter.payload() == null) {
        throw new Problem("There is no payload to show. " + letter.dossier().whereabouts());
      }
      terminal().printRaw(letter.payload());
    } else if (cli().json) {
      printJson(letter, row);
    } else {
      printText(letter, row);
    }
    return Exit.DONE;
  }

  private void printJson(Inspection letter, Row row) {
    ObjectNode json = JsonLines.of(row).put("advice", letter.advice());
    Decoded decoded = decoded(letter);
    Bytes text = decoded.text();
    json.put("format", Words.name(decoded.format()))
        .put("destination", row.letter().envelope().destination());
    if (text != null && Json.isJson(text)) {
      // Outside its strings, where JSON allows them only as escapes, these are layout.
      json.putRawValue("payload", new RawValue(text.text().replaceAll("[\\t\\r\\n]", " ")));
    } else {
      json.put("payload", text == null ? null : text.text());
    }
    letter.details().forEach(json.putObject("details")::put);
    ObjectNode links = json.putObject("links");
    links(letter).forEach((label, link) -> links.put(label, link.toString()));
    ArrayNode headers = json.putArray("headers");
    letter
        .headers()
        .forEach(header ->
            headers
                .addObject()
                .put("name", header.name())
                .put(
                    "value",
                    header.value() == null ? null : header.value().size() == 0 ? "" : header.text())
                .put("kept", !header.failure()));
    json.putArray("history")
        .addAll(letter.story().stream().map(line -> JsonLines.of(line, letter.mask())).toList());
    terminal().print(json);
  }

  private void printText(Inspection letter, Row row) {
    Terminal terminal = terminal();
    letter.details().forEach((label, value) -> terminal.print("%-10s %s".formatted(label, value)));
    links(letter).forEach((label, link) -> terminal.print("%-10s %s".formatted(label, link)));
    terminal.print("");
    terminal.print(letter.advice());
    if (row.state().isOpen()) {
      row.letter()
          .checks()
          .forEach(check -> terminal.print((check.isFine() ? "✓ " : "! ") + check.say()));
      row.origin().rules().violations(letter.payload()).forEach(why -> terminal.print("! " + why));
    }
    if (!letter.headers().isEmpty()) {
      terminal.print("");
      terminal.print("Headers (a revive leaves out those marked -)");
      letter
          .headers()
          .forEach(header ->
              terminal.printLines(
                  (header.failure() ? "- " : "  ")
                      + Words.visible(header.name())
                      + ": "
                      + header.text().replace("\n", "\n    ").replace('\t', ' ')));
    }
    if (letter.payload() != null) {
      Decoded decoded = decoded(letter);
      terminal.print("");
      terminal.print(decoded.label());
      terminal.printLines(PayloadText.format(decoded.text()));
    }
    if (!letter.story().isEmpty()) {
      terminal.print("");
      letter.story().forEach(line -> terminal.print("#" + line.seq() + "  " + line.sentence()));
    }
  }

  /// Without those that would spell out something masked.
  private static Map<String, URI> links(Inspection letter) {
    var links = new LinkedHashMap<>(letter.links());
    links
        .values()
        .removeIf(link ->
            letter.mask().text(URLDecoder.decode(link.toString(), UTF_8)).contains(Mask.DOTS));
    return links;
  }

  private Decoded decoded(Inspection letter) {
    return hex && letter.payload() != null ? letter.hex() : letter.decoded();
  }
}
