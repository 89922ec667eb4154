package dev.nixie.triage;

import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.letter.ReasonClass;
import dev.nixie.settings.Setting;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/// The class of each reason, and what to do about it. Reasons are matched by globs with `*`.
public final class Reasons {
  private static final int MAX_KNOWN = 20_000;

  private record Glob<T>(String text, T value) {
    boolean matches(String reason) {
      return FilenameUtils.wildcardMatch(reason, text);
    }
  }

  /// The profile's, then the preset's.
  private final List<List<Glob<ReasonClass>>> layers;

  private final ReasonClass usual;

  /// By reason, the log's last word on its class, which wins over the profile's.
  private final Map<String, Line> team = new ConcurrentHashMap<>();

  private final Map<String, ReasonClass> byGlob = new ConcurrentHashMap<>();
  private final List<Glob<String>> advice = new ArrayList<>();

  /// The profile's `classes` win over the mapping's.
  public Reasons(Setting profileClasses, Setting mapping) {
    layers = List.of(classes(profileClasses), classes(mapping.get("classes")));
    Setting type = mapping.get("class");
    usual = type.isPresent() ? type.oneOf(List.of(ReasonClass.values())) : ReasonClass.UNKNOWN;
    mapping
        .get("advice")
        .entries()
        .forEach((glob, say) -> advice.add(new Glob<>(glob, say.text(""))));
  }

  /// The entry with which an operator reclassifies a reason.
  public static Body classifying(Body body, String reason, ReasonClass type) {
    return body.with(
        Map.of(
            "reason",
            reason,
            "class",
            Words.name(type),
            Line.SUMMARY,
            reason + " is " + Words.name(type)));
  }

  /// Takes in such an entry, and returns whether it is news.
  boolean reclassify(Line line) {
    return classIn(line).isPresent() && !line.equals(team.put(line.body().about("reason"), line));
  }

  private static Optional<ReasonClass> classIn(Line line) {
    return Stream.of(ReasonClass.values())
        .filter(type -> Words.name(type).equals(line.body().about("class")))
        .findFirst();
  }

  /// What a group is called that holds the reasons of this class that are too many to list.
  static String further(ReasonClass type) {
    return "(further " + Words.name(type) + " reasons)";
  }

  public static boolean isFurther(String reason) {
    return reason.startsWith("(further ") && reason.endsWith(" reasons)");
  }

  public ReasonClass classOf(String reason) {
    if (byGlob.size() > MAX_KNOWN) {
      byGlob.clear();
    }
    Line said = team.get(reason);
    return said != null
        ? classIn(said).orElseThrow()
        : byGlob.computeIfAbsent(reason, this::classByGlob);
  }

  private ReasonClass classByGlob(String reason) {
    return layers.stream().flatMap(layer -> best(layer, reason).stream()).findFirst().orElse(usual);
  }

  public String advice(String reason) {
    Line said = team.get(reason);
    return said == null
        ? usualAdvice(reason)
        : "%s classed this as %s at %s: \"%s\""
            .formatted(
                said.user(),
                said.body().about("class"),
                Times.full(said.at()),
                Words.clipped(said.body().note(), 200));
  }

  private String usualAdvice(String reason) {
    return best(advice, reason)
        .filter(say -> !say.isEmpty())
        .orElseGet(() ->
            switch (classOf(reason)) {
              case PERMANENT -> "Unchanged, this will fail again. Fix it, or close it.";
              case TRANSIENT -> "This failure passes. Revive it once its cause is over.";
              case UNKNOWN ->
                  "Nixie does not know why this died. Find the cause in the service's logs"
                      + " before you revive it.";
            });
  }

  /// The longest glob is the most specific. Of two as long, the first wins.
  private static <T> Optional<T> best(List<Glob<T>> globs, String reason) {
    return globs.stream()
        .filter(glob -> glob.matches(reason))
        .max(Comparator.comparingInt(glob -> glob.text().replace("*", "").length()))
        .map(Glob::value);
  }

  /// Transient comes last, so that a tie falls on the safe side.
  private static List<Glob<ReasonClass>> classes(Setting classes) {
    classes.only("permanent", "transient", "unknown");
    return Stream.of(ReasonClass.PERMANENT, ReasonClass.UNKNOWN, ReasonClass.TRANSIENT)
        .flatMap(type ->
            classes.get(Words.name(type)).list().stream()
                .map(glob -> new Glob<>(glob.text(), type)))
        .toList();
  }
}
