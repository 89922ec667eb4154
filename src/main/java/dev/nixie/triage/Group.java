package dev.nixie.triage;

import dev.nixie.letter.Mask;
import dev.nixie.letter.ReasonClass;
import dev.nixie.letter.Totals;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The letters of one source that died for one reason.
///
/// @param value what else they share, when grouped by another field too
/// @param recent how many arrived within [#RECENT]
public record Group(
    String source,
    String reason,
    ReasonClass reasonClass,
    String value,
    int count,
    @Nullable Instant oldest,
    int recent,
    Totals amounts,
    @Nullable Duration retention) {
  public static final Duration RECENT = Duration.ofMinutes(5);

  /// As it may be shown.
  public Group masked(Mask mask, Field by) {
    return new Group(
        source,
        mask.text(reason),
        reasonClass,
        mask.value(by.name(), value),
        count,
        oldest,
        recent,
        amounts,
        retention);
  }

  public double perMinute() {
    return recent / (double) RECENT.toMinutes();
  }

  /// `12/min`, `0.4/min`, or nothing where none arrived lately.
  public String rate() {
    return recent == 0
        ? ""
        : String.format(Locale.ROOT, perMinute() < 9.95 ? "%.1f/min" : "%,.0f/min", perMinute());
  }

  /// When retention may delete its oldest letter.
  public @Nullable Instant expires() {
    return oldest == null || retention == null ? null : oldest.plus(retention);
  }

  /// `in 3 h`, `any time now`, or nothing.
  public String expiry(Instant now) {
    Instant at = expires();
    return at == null
        ? ""
        : at.isAfter(now) ? "in " + Times.span(Duration.between(now, at)) : "any time now";
  }

  public String age(Instant now) {
    return oldest == null ? "" : Times.span(Duration.between(oldest, now));
  }
}
