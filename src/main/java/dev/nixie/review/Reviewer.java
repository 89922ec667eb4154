package dev.nixie.review;

import static java.util.Objects.requireNonNullElse;

import dev.nixie.audit.AuditReader;
import dev.nixie.audit.Line;
import dev.nixie.audit.Stored;
import dev.nixie.letter.Action;
import dev.nixie.letter.Mask;
import dev.nixie.payload.Diff;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/// Makes the [Review] of a period of the log.
public final class Reviewer {
  private final Mask mask;
  private final Function<Line, Diff> diffs;

  public Reviewer(Mask mask, Function<Line, Diff> diffs) {
    this.mask = mask;
    this.diffs = diffs;
  }

  public Review review(AuditReader log, Incident.Period period, String chain) {
    var digest = new Digest(log, period, mask);
    List<Review.Mark> marks =
        Stream.concat(
                digest.decisions.values().stream().map(Digest.Decision::first),
                digest.events.stream())
            .sorted(Comparator.comparingLong(Line::seq))
            .limit(Sections.MAX_ROWS)
            .map(line -> new Review.Mark(line.at(), line.sentence()))
            .toList();
    return new Review(
        period.title(),
        period.since(),
        requireNonNullElse(period.until(), Instant.now()),
        figures(digest, period.since()),
        digest.censuses,
        marks,
        new Sections(digest, mask, diffs).all(log),
        chain);
  }

  private static Map<String, String> figures(Digest digest, Instant since) {
    var figures = new LinkedHashMap<String, String>();
    Optional<Instant> acted =
        digest.decisions.values().stream().map(one -> one.first().at()).findFirst();
    figures.put(
        "Time to first action",
        acted.map(at -> Times.span(Duration.between(since, at))).orElse("none yet"));
    // Recovered when the last letter had its outcome, provided that none is open or unproven.
    boolean over =
        !digest.censuses.isEmpty()
            && digest.censuses.getLast().letters() == 0
            && digest.sum(Stored::isAwaited).letters() == 0;
    figures.put(
        "Time to recovery",
        digest.lastLines.values().stream()
            .filter(line -> !line.action().equals(Words.name(Action.REFERENCE)))
            .map(Line::at)
            .max(Comparator.naturalOrder())
            .filter(_ -> over)
            .map(at -> Times.span(Duration.between(since, at)))
            .orElse(digest.censuses.isEmpty() ? "not known" : "not yet"));
    figures.put("Recovered", digest.sum(Stored.CONFIRMED::equals).toString());
    figures.put("Sent, not confirmed", digest.sum(Stored::isAwaited).toString());
    figures.put("Settled", digest.sum(Stored.SETTLED::equals).toString());
    figures.put("Skipped", digest.sum(Stored.SKIPPED::equals).toString());
    figures.put(
        "Still open",
        digest.censuses.isEmpty()
            ? "nobody counted"
            : new Sum(digest.censuses.getLast().letters(), digest.censuses.getLast().amounts())
                + ", at "
                + Times.minute(digest.censuses.getLast().at(), digest.censuses.getLast().at()));
    return figures;
  }
}
