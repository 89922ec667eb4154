package dev.nixie.review;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.AuditFilter;
import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Item;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Mask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;

/// What a period of the log comes to, taken in a line at a time.
final class Digest {
  private static final Set<String> EVENTS =
      Set.of(
          Line.NOTE,
          Line.INCIDENT_OPEN,
          Line.INCIDENT_CLOSE,
          Line.HALT,
          Line.STOP,
          Line.TAKE_OVER,
          Line.GO_AHEAD,
          Line.CLASSIFY,
          Line.CONTAIN,
          Line.APPROVE,
          Line.OVERRIDE,
          Line.REVEAL,
          Line.ACKNOWLEDGE);

  /// One operator's part of one run.
  record Decision(Line first, Sum sum) {}

  record Rate(int sent, int died) {}

  final List<Census> censuses = new ArrayList<>();
  final List<Line> events = new ArrayList<>();
  final Map<String, Decision> decisions = new LinkedHashMap<>();
  final Map<String, Line> lastLines = new LinkedHashMap<>();
  final Map<String, Rate> byReason = new HashMap<>();
  final Map<String, Rate> byRecipient = new HashMap<>();
  private final Map<String, Facts> sentAs = new HashMap<>();

  Digest(AuditReader log, Incident.Period period, Mask mask) {
    log.forEach(
        new AuditFilter(List.of(), List.of(), "", "", "", period.since(), period.until()),
        this::take);
    log.forEach(
        new AuditFilter(List.of(), List.of(), "", Line.CENSUS, "", period.since(), period.until()),
        line ->
            censuses.add(
                Census.of(
                    line, mask, censuses.isEmpty() ? List.of() : censuses.getLast().counts())));
  }

  private void take(Line line) {
    Item item = line.item();
    if (item == null) {
      if (EVENTS.contains(line.action())) {
        events.add(line);
      }
      return;
    }
    String letter = line.body().identity() + " " + item.letter();
    lastLines.put(letter, line);
    line.decision()
        .ifPresent(action -> {
          decisions.merge(
              line.run() + " " + line.user(),
              new Decision(line, Sum.of(item)),
              (one, other) -> new Decision(one.first, one.sum.plus(other.sum)));
          if (action.sends()) {
            sentAs.put(letter, item.detail().facts());
            rate(item.detail().facts(), new Rate(1, 0));
          }
        });
    Facts sent = line.action().equals(Line.DIED_AGAIN) ? sentAs.remove(letter) : null;
    if (sent != null) {
      rate(sent, new Rate(0, 1));
    }
  }

  private void rate(Facts facts, Rate more) {
    BinaryOperator<Rate> add =
        (one, other) -> new Rate(one.sent + other.sent, one.died + other.died);
    byReason.merge(facts.reasonOrNone(), more, add);
    byRecipient.merge(facts.recipient(), more, add);
  }

  Sum sum(Predicate<Stored> state) {
    return lastLines.values().stream()
        .map(line -> requireNonNull(line.item()))
        .filter(item -> state.test(item.state()))
        .map(Sum::of)
        .reduce(Sum.NONE, Sum::plus);
  }
}
