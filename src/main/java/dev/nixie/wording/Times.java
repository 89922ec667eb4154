package dev.nixie.wording;

import dev.nixie.problem.Problem;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Times are UTC everywhere, so that people in different zones read the same timeline.
public final class Times {
  private static final DateTimeFormatter FULL = utc("uuuu-MM-dd HH:mm:ss 'UTC'");
  private static final DateTimeFormatter CLOCK = utc("HH:mm:ss");
  private static final DateTimeFormatter MINUTE = utc("HH:mm");
  private static final DateTimeFormatter DAY = utc("MMM d HH:mm");
  private static final DateTimeFormatter YEAR = utc("uuuu-MM-dd");
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,9}(?:\\.\\d{1,3})?) ?(ms|s|sec|m|min|h|d)", Pattern.CASE_INSENSITIVE);
  private static final DateTimeFormatter TYPED =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("['T'][' ']")
          .append(DateTimeFormatter.ISO_LOCAL_TIME)
          .appendPattern("[' ']['UTC'][XXX][X]")
          .optionalEnd()
          .parseDefaulting(ChronoField.HOUR_OF_DAY, 0)
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  /// Past the year 9999 either way, a time is a placeholder such as `infinity`.
  public static final long LAST_MILLIS = 253_402_300_800_000L;

  private Times() {}

  public static String full(@Nullable Instant time) {
    return time == null ? "" : FULL.format(time);
  }

  /// As short as it can be without being mistaken for another day. The caller shows the zone.
  public static String brief(@Nullable Instant time, Instant now) {
    return time == null ? "" : format(time, now, CLOCK);
  }

  /// Like [#brief], without seconds.
  public static String minute(Instant time, Instant now) {
    return format(time, now, MINUTE);
  }

  /// `40 s`, `55 min`, `3 h`, `12 d`.
  public static String span(Duration span) {
    long seconds = Math.max(0, span.toSeconds());
    if (seconds < 120) {
      return seconds + " s";
    } else if (seconds < 120 * 60) {
      return span.toMinutes() + " min";
    }
    return span.toHours() < 48 ? span.toHours() + " h" : Words.number(span.toDays()) + " d";
  }

  /// Reads an age such as `90m`, or an ISO date and time, which is UTC unless it says otherwise.
  public static Instant parse(String typed, Instant now) {
    if (SPAN.matcher(typed.strip()).matches()) {
      return now.minus(parseSpan(typed));
    }
    try {
      return OffsetDateTime.parse(typed.strip(), TYPED).toInstant();
    } catch (DateTimeParseException e) {
      throw new Problem(
          "'%s' is not a time. Write an age (90m, 3h, 2d) or a UTC time (2027-01-02 03:00)."
              .formatted(typed),
          e);
    }
  }

  /// Reads a length of time such as `5s` or `1.5h`.
  public static Duration parseSpan(String typed) {
    Matcher span = SPAN.matcher(typed.strip());
    if (!span.matches()) {
      throw new Problem(
          "'"
              + typed
              + "' is not a length of time. Write a number and its unit: 500ms, 5s, 10m, 3h, 2d.");
    }
    ChronoUnit unit =
        switch (span.group(2).toLowerCase(Locale.ROOT)) {
          case "ms" -> ChronoUnit.MILLIS;
          case "s", "sec" -> ChronoUnit.SECONDS;
          case "m", "min" -> ChronoUnit.MINUTES;
          case "h" -> ChronoUnit.HOURS;
          default -> ChronoUnit.DAYS;
        };
    return Duration.ofMillis(
        Math.round(Double.parseDouble(span.group(1)) * unit.getDuration().toMillis()));
  }

  private static String format(Instant time, Instant now, DateTimeFormatter today) {
    if (time.truncatedTo(ChronoUnit.DAYS).equals(now.truncatedTo(ChronoUnit.DAYS))) {
      return today.format(time);
    }
    return (Duration.between(time, now).abs().toDays() < 300 ? DAY : YEAR).format(time);
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US).withZone(ZoneOffset.UTC);
  }
}
