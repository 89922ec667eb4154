package dev.nixie.recovery.pace;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nixie.audit.LogJson;
import dev.nixie.problem.Problem;
import dev.nixie.wording.Words;
import java.math.BigDecimal;

/// How fast a run may go. It can be changed while it runs.
///
/// @param maxRate letters a second
/// @param outstanding a fixed limit on letters with no outcome yet; 0 lets the run find its own
/// @param allAtOnce no trial and no limit. It halts only if deaths show while it still sends
/// @param goAhead a person has ended the trial
public record Pace(double maxRate, int outstanding, boolean allAtOnce, boolean goAhead) {
  public static final Pace DEFAULT = new Pace(Double.POSITIVE_INFINITY, 0, false, false);

  /// Up to this many letters go at once.
  public static final int FEW = 10;

  public Pace {
    if (maxRate > 0 && maxRate < 0.001) {
      throw new Problem("The slowest rate is 0.001 letters a second.");
    } else if (!(maxRate > 0) || outstanding < 0) {
      throw new Problem("A rate or a limit must be above zero.");
    } else if (allAtOnce && outstanding > 0) {
      throw new Problem("All at once has no limit on what is outstanding. Choose one of the two.");
    }
  }

  public static Pace parse(String text) {
    JsonNode json = LogJson.parse(text);
    return new Pace(
        json.path("maxRate").asDouble(DEFAULT.maxRate),
        json.path("outstanding").asInt(),
        json.path("allAtOnce").asBoolean(),
        json.path("goAhead").asBoolean());
  }

  public Pace withGoAhead(boolean given) {
    return new Pace(maxRate, outstanding, allAtOnce, given);
  }

  /// With its limits, and no longer all at once.
  public Pace afterHalt() {
    return new Pace(maxRate, outstanding, false, goAhead);
  }

  public String toJson() {
    return LogJson.object()
        .put("maxRate", Double.isFinite(maxRate) ? maxRate : null)
        .put("outstanding", outstanding)
        .put("allAtOnce", allAtOnce)
        .put("goAhead", goAhead)
        .toString();
  }

  /// The rate as a person types it. Empty where there is none.
  public String rate() {
    return Double.isFinite(maxRate)
        ? BigDecimal.valueOf(maxRate).stripTrailingZeros().toPlainString()
        : "";
  }

  /// `200 at a time · at most 20 a second`.
  public String label() {
    return Words.dotted(
        allAtOnce
            ? "all at once"
            : outstanding > 0
                ? Words.number(outstanding) + " at a time"
                : "as fast as the service clears them",
        rate().isEmpty() ? "" : "at most " + rate() + " a second");
  }
}
