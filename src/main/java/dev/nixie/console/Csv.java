package dev.nixie.console;

import com.univocity.parsers.csv.CsvWriter;
import com.univocity.parsers.csv.CsvWriterSettings;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// Writes CSV in which text stays text: a cell that a spreadsheet would take for a formula gets a
/// quote mark first.
public final class Csv {
  private Csv() {}

  /// With a byte order mark, without which Excel misreads UTF-8.
  public static Path save(Path file, String csv) {
    try {
      return Files.writeString(file, "\uFEFF" + csv);
    } catch (IOException e) {
      throw Problem.with(file, e);
    }
  }

  public static String of(List<String> headings, Stream<List<String>> rows) {
    var text = new StringWriter();
    var settings = new CsvWriterSettings();
    settings.setQuoteEscapingEnabled(true);
    settings.setQuotationTriggers(';', '\t');
    settings.trimValues(false);
    var writer = new CsvWriter(text, settings);
    writer.writeHeaders(headings);
    rows.forEach(row ->
        writer.writeRow(
            row.stream()
                .map(Words::visible)
                .map(cell ->
                    cell.matches("(?s)\\s*[=+@-].*") && !cell.matches("-\\d+(\\.\\d+)?")
                        ? "'" + cell
                        : cell)
                .toArray(String[]::new)));
    writer.close();
    return text.toString();
  }
}
