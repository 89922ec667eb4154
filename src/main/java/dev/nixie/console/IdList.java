package dev.nixie.console;

import static java.util.stream.Collectors.joining;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/// The ids or keys in a column of text, as a spreadsheet saves or copies it.
public final class IdList {
  private static final int MAX_BYTES = 64 << 20;

  /// A heading may lie under this many rows of titles.
  private static final int MAX_TITLES = 20;

  private static final Pattern HEADING =
      Pattern.compile(
          "(?i)((event|letter|job|message|webhook|idempotency|inbox)[ _.-]?)?(id|key)s?");

  private IdList() {}

  /// In their order, with repeats.
  ///
  /// @param column a heading or a number from 1; empty for the only one, or the one headed `id` or
  ///   `key`
  public static List<String> read(Path file, String column) {
    try (var in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new Problem(file + " is larger than the limit of 64 MB.");
      }
      return parse(
          file.toString(),
          IOUtils.toString(XmlStreamReader.builder().setByteArray(bytes).get()),
          column);
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }

  /// Like [#read], for text that came from `where`.
  public static List<String> parse(String where, String text, String column) {
    List<List<String>> rows = rows(where, text);
    Predicate<String> wanted =
        column.isEmpty() || column.matches("\\d+")
            ? HEADING.asMatchPredicate()
            : column.strip()::equalsIgnoreCase;
    int heading =
        IntStream.range(0, Math.min(MAX_TITLES, rows.size()))
            .filter(row -> rows.get(row).stream().anyMatch(wanted))
            .findFirst()
            .orElse(-1);
    int at =
        column.matches("[1-9]\\d{0,3}")
            ? Integer.parseInt(column) - 1
            : choose(where, rows, heading, column, wanted);
    List<String> ids =
        rows.stream()
            .skip(heading + 1L)
            .filter(row -> row.size() > at && !row.get(at).isEmpty())
            .map(row -> row.get(at))
            .toList();
    if (ids.isEmpty()) {
      throw new Problem(where + " holds no ids.");
    }
    ids.forEach(id -> check(where, id));
    return ids;
  }

  private static int choose(
      String where, List<List<String>> rows, int heading, String column, Predicate<String> wanted) {
    int[] choices =
        heading >= 0
            ? IntStream.range(0, rows.get(heading).size())
                .filter(at -> wanted.test(rows.get(heading).get(at)))
                .toArray()
            : rows.stream()
                .flatMapToInt(
                    row -> IntStream.range(0, row.size()).filter(at -> !row.get(at).isEmpty()))
                .distinct()
                .toArray();
    if (heading < 0 && !column.isEmpty()) {
      throw new Problem(where + " has no column headed " + column + ".");
    } else if (choices.length > 1) {
      throw new Problem(
          "%s has several columns that could be the ids. Keep one, head it `id`, or name it with --column. It begins: %s"
              .formatted(
                  where, Words.clipped(String.join(" | ", rows.get(Math.max(0, heading))), 200)));
    }
    return choices.length == 0 ? 0 : choices[0];
  }

  private static void check(String where, String id) {
    if (id.matches("\\d[.,]\\d+E\\+\\d+")) {
      throw new Problem(
          where
              + " has "
              + id
              + ": a spreadsheet has rounded a long id. Format that column as text, and fill it again.");
    } else if (id.matches("(?s).*[\\x{FFFD}\\p{Cntrl}].*")) {
      throw new Problem(
          where
              + " has an id that is not one line of UTF-8 text: "
              + Words.clipped(id, 60)
              + ". Save it as CSV UTF-8.");
    }
  }

  private static List<List<String>> rows(String where, String text) {
    var settings = new CsvParserSettings();
    settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
    settings.getFormat().setLineSeparator("\n");
    settings.setCommentProcessingEnabled(false);
    settings.setReadInputOnSeparateThread(false);
    settings.setMaxCharsPerColumn(-1);
    settings.setNullValue("");
    settings.setEmptyValue("");
    try {
      return new CsvParser(settings)
          .parseAll(new StringReader(text.lines().collect(joining("\n")))).stream()
              .map(row ->
                  Stream.of(row)
                      .map(cell ->
                          cell.replaceAll(
                              "^[\\h\\s\\p{Cf}]++|(?<![\\h\\s\\p{Cf}])[\\h\\s\\p{Cf}]++$", ""))
                      .toList())
              .toList();
    } catch (TextParsingException e) {
      throw new Problem(
          where + " cannot be read as CSV near line " + (e.getLineIndex() + 1) + ".", e);
    }
  }
}
