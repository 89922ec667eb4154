package dev.nixie.console;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Detail;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Envelope;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Decoded;
import dev.nixie.recovery.Dossier;
import dev.nixie.recovery.Dossiers;
import dev.nixie.recovery.Judge;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// One letter in full, ready to be shown and acted on.
///
/// @param row null where the source does not hold the letter and the log does not know it
/// @param payload the source's, or the copy that a fix sent
/// @param story its history, after that of the letters that it was before
/// @param readOnly why nothing can be done to it from here, or nothing
public record Inspection(
    @Nullable Row row,
    Dossier dossier,
    @Nullable Bytes payload,
    List<Line> story,
    String readOnly,
    Mask mask) {
  private static final int MAX_LIVES = 100;

  static Inspection of(Origin origin, String id, AuditLog log, Access access) {
    Dossier now = new Dossiers(origin, access.canRead() ? log.reader() : null).read(id);
    Letter letter = now.letter();
    Bytes payload = letter == null ? null : letter.payload();
    if (letter == null && !now.history().isEmpty()) {
      Detail logged = now.logged();
      letter = new Letter(id, logged.version(), logged.facts(), null);
      payload =
          now.last(Action.FIX)
              .flatMap(fix ->
                  log.reader().copies(List.of(fix), item -> List.of(item.after())).values().stream()
                      .findAny())
              .orElse(null);
    }
    return new Inspection(
        letter == null ? null : Row.of(origin, letter, now.standing()),
        now,
        payload,
        story(origin, now.history(), log),
        access.why(),
        log.mask());
  }

  private static List<Line> story(Origin origin, List<Line> history, AuditLog log) {
    var story = new ArrayList<>(history);
    for (int life = 0; life < MAX_LIVES && !story.isEmpty(); life++) {
      String earlier = requireNonNull(story.getFirst().item()).detail().trail().earlier();
      if (earlier.isEmpty()) {
        break;
      }
      List<Line> before =
          log.reader()
              .histories(origin.source().identity(), List.of(earlier))
              .getOrDefault(earlier, List.of());
      // One entry records both ends of a link, and the later letter's line is enough.
      story.addAll(
          0,
          before.stream()
              .filter(line -> requireNonNull(line.item()).state() != Stored.RETURNED)
              .toList());
    }
    return story;
  }

  public Decoded decoded() {
    return dossier.origin().rules().shown(payload, mask);
  }

  /// Whether its payload has something hidden.
  public boolean hidesPayload() {
    return !Objects.equals(decoded().text(), dossier.origin().rules().decode(payload).text());
  }

  public Decoded hex() {
    return Decoded.hex(payload == null ? Bytes.of("") : mask.bytes(payload), "");
  }

  public List<Header> headers() {
    return row == null
        ? List.of()
        : row.letter().envelope().headers().stream()
            .map(header -> {
              String shown =
                  header.value() == null || header.value().size() == 0
                      ? header.text()
                      : mask.value(header.name(), header.text());
              return shown.equals(header.text())
                  ? header
                  : new Header(
                      header.name(), Bytes.of(shown), Header.Reading.TEXT, header.failure());
            })
            .toList();
  }

  /// What would become of this request, by what is known here. It reads nothing.
  public Verdict judge(Request request) {
    if (row == null) {
      return new Verdict.No(dossier.whereabouts(), "");
    }
    return readOnly.isEmpty() ? Judge.judge(request, row, dossier) : new Verdict.No(readOnly, "");
  }

  /// What to do about an open letter, or where any other one is.
  public String advice() {
    return row != null && row.state().isOpen() && row.state() != State.REPLAYED
        ? row.origin().reasons().advice(row.facts().reasonOrNone())
        : dossier.whereabouts();
  }

  /// The profile's links, filled in for this letter.
  public Map<String, URI> links() {
    return row == null ? Map.of() : row.origin().policy().links().to(row.letter());
  }

  /// Labels and values, leaving out what is not known.
  public SequencedMap<String, String> details() {
    var details = new LinkedHashMap<String, String>();
    if (row != null) {
      Letter.Contents contents = row.letter().contents();
      details.put("Source", row.origin().name());
      details.put("Id", row.letter().id());
      details.put("State", row.standing().label());
      details.put("Class", Words.name(row.reasonClass()));
      details.putAll(row.facts().labelled());
      details.put("Amount", row.amountText());
      details.putAll(contents == null ? Map.of() : contents.details());
      details.put("Error", contents == null ? "" : contents.error());
      Envelope envelope = row.letter().envelope();
      details.put(
          "Goes to",
          envelope.destination().isEmpty()
              ? ""
              : envelope.route()
                  + (envelope.partition() < 0 ? "" : " (partition " + envelope.partition() + ")"));
      details.put("Reference", dossier.reference());
      details.put("Payload", payload == null ? "" : Words.count(payload.size(), "byte"));
    }
    details.values().removeIf(String::isEmpty);
    details.replaceAll((label, value) -> label.equals("Id") ? value : mask.value(label, value));
    return details;
  }
}
