package dev.nixie.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.db.Database;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// The whole chain as JSON Lines, an entry a line, which can be verified with no database. The last
/// line repeats the head, so that a cut file is noticed.
public final class ChainFile {
  private static final List<String> FIELDS =
      List.of("seq", "micros", "user", "action", "run", "body");
  private static final int PAGE = 20;

  /// The result of checking a file.
  ///
  /// @param masked how many entries had their text masked, so that only their place could be
  ///   checked
  public record Checked(Verification chain, int masked) {}

  private ChainFile() {}

  static void write(Database database, Head head, Mask mask, Consumer<String> lines) {
    for (List<Chain.Link> page = Chain.links(database, 0, head.seq(), PAGE);
        !page.isEmpty();
        page = Chain.links(database, page.getLast().seq(), head.seq(), PAGE)) {
      var entries = new LinkedHashMap<Long, ObjectNode>();
      for (Chain.Link link : page) {
        ObjectNode entry = LogJson.object();
        IntStream.range(0, FIELDS.size())
            .forEach(i -> entry.put(FIELDS.get(i), link.fields().get(i)));
        entry
            .put("body", masked(link.fields().getLast(), mask, entry))
            .put("items", link.items().hex())
            .put("hash", link.hash().hex())
            .putArray("letters");
        entries.put(link.seq(), entry);
      }
      Chain.items(
          database,
          page.getFirst().seq() - 1,
          page.getLast().seq(),
          row -> {
            ObjectNode entry = entries.getOrDefault(row.getLong(1), LogJson.object());
            ObjectNode item = entry.withArrayProperty("letters").addObject();
            for (String column : Chain.Items.COLUMNS) {
              item.put(
                  column,
                  column.equals("detail")
                      ? masked(row.getString(column), mask, entry)
                      : row.getString(column));
            }
          });
      entries.values().forEach(entry -> lines.accept(entry.toString()));
    }
    lines.accept(
        LogJson.object()
            .put("format", 1)
            .put("head", head.seq())
            .put("hash", head.hash())
            .toString());
  }

  public static Checked verify(Path file) {
    var chain = new Chain(Head.START);
    int masked = 0;
    Head end = null;
    try (BufferedReader in = Files.newBufferedReader(file)) {
      int number = 0;
      for (String text = in.readLine(); text != null; text = in.readLine()) {
        JsonNode line = LogJson.parse(text.replace("\uFEFF", ""));
        number++;
        if (line.has("head")) {
          end = new Head(line.path("head").asLong(), line.path("hash").asText());
        } else if ((line.path("hash").asText() + line.path("items").asText())
                .matches("\\p{XDigit}{128}")
            && line.path("hash").asText().length() == 64) {
          masked += check(chain, line) ? 0 : 1;
        } else if (!text.isBlank()) {
          chain.fault("Line " + number + " is not an entry of a Nixie export.");
        }
      }
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
    if (!chain.result().head().equals(end)) {
      chain.fault(
          "The file's tail is cut off: it ends at #"
              + chain.result().head().seq()
              + ", without its head.");
    }
    return new Checked(chain.result(), masked);
  }

  /// False for an entry that is masked.
  private static boolean check(Chain chain, JsonNode line) {
    var items = new Chain.Items();
    line.path("letters")
        .forEach(item ->
            IntStream.range(0, Chain.Items.COLUMNS.size())
                .forEach(i ->
                    items.add(i, item.path(Chain.Items.COLUMNS.get(i)).asText().getBytes(UTF_8))));
    boolean plain = !line.path("masked").asBoolean();
    chain.check(
        new Chain.Link(
            line.path("seq").asLong(),
            FIELDS.stream().map(name -> line.path(name).asText()).toList(),
            Bytes.own(HexFormat.of().parseHex(line.path("items").asText())),
            Bytes.own(HexFormat.of().parseHex(line.path("hash").asText()))),
        plain ? items.digest() : null);
    return plain;
  }

  private static String masked(String text, Mask mask, ObjectNode entry) {
    String hidden = mask.text(text);
    if (!hidden.equals(text)) {
      entry.put("masked", true);
    }
    return hidden;
  }
}
