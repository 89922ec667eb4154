package dev.nixie.console;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Detail;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import dev.nixie.recovery.Commit;
import dev.nixie.recovery.Dossier;
import dev.nixie.recovery.Judge;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.Verdict;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.wording.Words;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/// One letter in full, ready to be shown and acted on.
///
/// @param row null where the source does not hold the letter and the log does not know it
/// @param payload the source's, or the copy that a fix sent
/// @param readOnly why nothing can be done to it from here, or nothing
public record Inspection(
    @Nullable Row row, Dossier dossier, @Nullable Bytes payload, String readOnly) {

  static Inspection of(Origin origin, String id, AuditLog log) {
    Access access = Feed.access(log, origin);
    Dossier now = Dossier.read(origin, access.canRead() ? log.reader() : null, id);
    Letter letter = now.letter();
    Bytes payload = letter == null ? null : letter.payload();
    if (letter == null && !now.history().isEmpty()) {
      Detail logged = requireNonNull(now.history().getLast().item()).detail();
      letter = new Letter(id, logged.version(), logged.facts(), null);
      payload =
          now.last(Action.FIX)
              .map(fix -> log.reader().copy(fix.seq(), requireNonNull(fix.item()).after()))
              .orElse(null);
    }
    return new Inspection(
        letter == null ? null : Row.of(origin, letter, now.standing()),
        now,
        payload,
        Commit.obstacle(origin).orElse(access.why()));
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
    return row != null && row.state().isOpen()
        ? row.origin().reasons().advice(row.facts().reasonOrNone())
        : dossier.whereabouts();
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
      details.put("Error", contents == null ? "" : contents.error());
      details.put("Reference", dossier.reference());
      details.put("Payload", payload == null ? "" : Words.count(payload.size(), "byte"));
    }
    details.values().removeIf(String::isEmpty);
    return details;
  }
}
