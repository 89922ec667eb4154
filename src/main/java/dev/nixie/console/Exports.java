package dev.nixie.console;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nixie.audit.Access;
import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.LogJson;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Mask;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Dossiers;
import dev.nixie.review.FinanceRows;
import dev.nixie.review.Incident;
import dev.nixie.review.Review;
import dev.nixie.review.ReviewPages;
import dev.nixie.review.Reviewer;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import org.apache.commons.io.FileUtils;

/// Reviews, and the files that leave Nixie. Each is masked, unless the log has first recorded that
/// it is not.
public final class Exports {
  private final Console console;
  private final AuditLog log;

  Exports(Console console, AuditLog log) {
    this.console = console;
    this.log = log;
  }

  /// These exports, unmasked.
  ///
  /// @param what goes into the log
  public Exports unmasked(String what) {
    return new Exports(console, console.unmask(what));
  }

  /// It checks only the log's head. `verify` checks the chain.
  public Review review(Incident.Period period) {
    Access access = log.access();
    access.requireRead();
    String head =
        access.level() == Access.Level.SHRUNK
            ? access.why()
            : "The audit chain's head is #"
                + access.head().seq()
                + ", "
                + access.head().hash()
                + ".";
    return new Reviewer(log.mask(), new AuditDesk(log, _ -> List.of())::diff)
        .review(log.reader(), period, head);
  }

  /// As Markdown where the file's name says so, and otherwise as HTML.
  public Path review(Incident.Period period, Path file) {
    Review review = review(period);
    String page =
        file.toString().matches("(?i).*\\.(md|markdown)")
            ? ReviewPages.markdown(review)
            : ReviewPages.html(review);
    return write(file, lines -> lines.accept(page));
  }

  public String finance(AuditFilter filter) {
    log.access().requireRead();
    return Csv.of(FinanceRows.HEADINGS, FinanceRows.of(log.reader(), filter, log.mask()).stream());
  }

  /// The whole chain, as JSON Lines.
  public void chain(Consumer<String> lines) {
    log.export(lines);
  }

  /// The letters with their payloads, as JSON Lines.
  public void letters(List<Row> rows, Consumer<String> lines) {
    Mask mask = log.mask();
    rows.stream()
        .gather(Gatherers.windowFixed(1_000))
        .forEach(page ->
            page.stream()
                .collect(groupingBy(Row::origin, LinkedHashMap::new, toList()))
                .forEach((origin, alike) -> {
                  var found = new HashMap<String, String>();
                  new Dossiers(origin, null)
                      .forEach(
                          alike.stream().map(row -> row.letter().id()).toList(),
                          (id, now) -> {
                            if (now.letter() != null) {
                              found.put(id, line(origin, now.letter(), mask));
                            }
                          });
                  alike.forEach(row ->
                      lines.accept(
                          found.getOrDefault(row.letter().id(), line(origin, row.letter(), mask))));
                }));
  }

  /// Whole or not at all, so that a failure leaves an older file as it was.
  public static Path write(Path file, Consumer<Consumer<String>> lines) {
    Path draft = file.resolveSibling(file.getFileName() + ".part");
    try {
      try (var out = new PrintWriter(Files.newBufferedWriter(draft))) {
        lines.accept(line -> out.append(line).append('\n'));
        if (out.checkError()) {
          throw new IOException("it could not be written in full");
        }
      }
      return Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Problem.with(file, e);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  private static String line(Origin origin, Letter letter, Mask mask) {
    Facts facts = mask.facts(letter.facts());
    Bytes payload = origin.rules().shown(letter.payload(), mask).text();
    ObjectNode json =
        LogJson.object()
            .put("source", origin.name())
            .put("id", letter.id())
            .put("key", facts.key())
            .put("reason", facts.reasonOrNone())
            .put("time", Objects.toString(facts.time(), null))
            .put("error", letter.contents() == null ? "" : mask.text(letter.contents().error()))
            .put("payload", payload == null ? null : payload.text());
    ArrayNode headers = json.putArray("headers");
    letter.envelope().headers().stream()
        .filter(header -> !header.failure())
        .forEach(header ->
            headers
                .addObject()
                .put("name", header.name())
                .put("value", mask.value(header.name(), header.text())));
    return json.toString();
  }
}
