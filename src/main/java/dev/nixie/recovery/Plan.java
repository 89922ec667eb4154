package dev.nixie.recovery;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.nixie.letter.Totals;
import dev.nixie.payload.Diff;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.recovery.pace.Pacer;
import dev.nixie.triage.Row;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/// An action, a frozen list of letters as the operator saw them, and the hazards found.
///
/// @param going the letters that would be acted on, in order
/// @param destinations where copies would go and who reads there, or else the source that would
///   change. Each is a sentence, with its number of letters
/// @param hazards each with the number of letters that it concerns
/// @param causes reasons left out until their cause is stated to be fixed, with their counts
/// @param samples for a fix, the changes to the first letters, by title
public record Plan(
    Request request,
    List<Row> going,
    List<Outcome> leftOut,
    Totals amounts,
    Map<String, Integer> destinations,
    Map<String, Integer> hazards,
    Map<String, Integer> causes,
    Map<String, Diff> samples,
    Instant made) {

  static final String MAY_REPEAT =
      "Nothing shows how far the failed try got, so a side effect may repeat, such as an e-mail.";
  static final String OVERTAKES = "It overtakes an older message of its group, which stays dead.";
  static final String OWN_REVIVER =
      "The service's own reviver can take a letter before the run does. The run then leaves it alone.";

  /// The same letters, with what was typed after the preview.
  public Plan saying(String note, String ref, Pace pace) {
    Request said = request.withNote(note).withRef(ref, request.correcting()).withPace(pace);
    return new Plan(said, going, leftOut, amounts, destinations, hazards, causes, samples, made);
  }

  public boolean isLarge() {
    return going.size() > Pace.FEW || request.extent().idle() != null;
  }

  /// How it will be sent, for a large plan that sends.
  public String method() {
    if (!isLarge() || !request.action().sends()) {
      return "";
    }
    Duration idle = request.extent().idle();
    return (request.pace().allAtOnce()
            ? Words.capitalised(request.pace().label())
                + ". There is no trial, live traffic may wait behind these, and all may be sent before a death can halt it."
            : "Oldest first: a trial of "
                + Pacer.TRIAL
                + ", then "
                + request.pace().label()
                + ". It halts if they start dying again.")
        + (idle == null
            ? ""
            : " New arrivals are taken too, until none has come for " + Times.span(idle) + ".");
  }

  /// `Revive 3 letters`, or `Revive evt_7`.
  public String title() {
    return request
        .action()
        .title(going.size() == 1 ? going.getFirst().letter().title() : Words.letters(going.size()));
  }

  /// Why letters are left out, the most common first.
  public SequencedMap<String, Integer> leftOutByCause() {
    var counts = new LinkedHashMap<String, Integer>();
    leftOut.stream()
        .collect(groupingBy(Outcome::why, LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .forEach(cause -> counts.put(cause.getKey(), cause.getValue().intValue()));
    return counts;
  }

  /// Whether this is the number of letters, typed with or without separators.
  public boolean isCount(String typed) {
    return typed.replaceAll("[,. ]", "").equals(Integer.toString(going.size()));
  }

  /// One letter and nothing to warn of: it needs no preview.
  public boolean isPlain() {
    return going.size() == 1 && leftOut.isEmpty() && hazards.isEmpty();
  }
}
