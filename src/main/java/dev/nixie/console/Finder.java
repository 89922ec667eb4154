package dev.nixie.console;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.nixie.audit.Access;
import dev.nixie.audit.AuditLog;
import dev.nixie.letter.Action;
import dev.nixie.letter.Check;
import dev.nixie.letter.LetterRef;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Dossier;
import dev.nixie.recovery.Dossiers;
import dev.nixie.triage.LetterIndex;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Selection;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Answers "is this event stuck?" for a list of ids and keys.
public final class Finder {
  /// Where several letters match, the one that comes first here is the answer.
  public enum Status {
    DEAD,
    WAITING,
    POSTED,
    SETTLED,
    SKIPPED,
    NOT_SEARCHED,
    NOT_FOUND
  }

  /// The answer for one id or key.
  ///
  /// @param letter null where none was found
  public record Answer(String query, Status status, @Nullable LetterRef letter, String why) {
    public static final List<String> COLUMNS = List.of("query", "status", "source", "id", "why");

    public List<String> cells() {
      return List.of(
          query,
          Words.name(status),
          letter == null ? "" : letter.source(),
          letter == null ? "" : letter.id(),
          why);
    }
  }

  private final List<Feed> feeds;
  private final String source;
  private final LetterIndex index;
  private final AuditLog log;

  Finder(List<Feed> feeds, String source, LetterIndex index, AuditLog log) {
    this.feeds = feeds;
    this.source = source;
    this.index = index;
    this.log = log;
  }

  /// One for each query, in their order.
  public List<Answer> find(List<String> queries) {
    var found = new HashMap<String, List<Answer>>();
    var failures = new LinkedHashSet<String>();
    for (Feed feed : feeds) {
      try {
        feed.origins(source).forEach(origin -> answer(feed, origin, queries, found));
        feed.notices(source).stream()
            .filter(Notice::hidesLetters)
            .forEach(notice -> failures.add(notice.text()));
      } catch (Problem e) {
        failures.add(Problem.describe(e));
      }
    }
    return queries.stream()
        .map(query -> best(query, found.getOrDefault(query, List.of()), failures))
        .toList();
  }

  /// The ids that the queries stand for. One that matches nothing stands for itself.
  public Set<String> ids(List<String> queries) {
    var ids = new LinkedHashSet<String>();
    var matched = new HashSet<String>();
    for (Feed feed : feeds) {
      feed.origins(source)
          .forEach(origin ->
              match(feed, origin, queries)
                  .forEach((query, some) -> {
                    matched.add(query);
                    ids.addAll(some);
                  }));
    }
    queries.stream().filter(query -> !matched.contains(query)).forEach(ids::add);
    return ids;
  }

  private void answer(
      Feed feed, Origin origin, List<String> queries, Map<String, List<Answer>> found) {
    Map<String, Set<String>> matches = match(feed, origin, queries);
    Access access = log.access();
    if (!access.canRead()
        && access.level() != Access.Level.ABSENT
        && access.level() != Access.Level.NOWHERE) {
      throw new Problem(access.why());
    }
    var answers = new HashMap<String, Answer>();
    new Dossiers(origin, access.canRead() ? log.reader() : null)
        .forEach(
            matches.values().stream().flatMap(Set::stream).collect(toSet()),
            (id, now) ->
                answers.put(
                    id, new Answer("", status(now), new LetterRef(origin.name(), id), why(now))));
    matches.forEach((query, ids) ->
        ids.forEach(id ->
            found
                .computeIfAbsent(query, _ -> new ArrayList<>())
                .add(requireNonNull(answers.get(id)))));
  }

  /// By query, for those that match. Of its spellings, the first that matches counts.
  private Map<String, Set<String>> match(Feed feed, Origin origin, List<String> queries) {
    String prefix = origin.policy().keyPrefix();
    Set<String> names =
        queries.stream().flatMap(query -> spellings(query, prefix)).collect(toSet());
    Map<String, Set<String>> named =
        origin
            .source()
            .find(names)
            .orElseGet(() -> {
              feed.browse(origin.name(), Set.of(), _ -> true);
              feed.refresh(Selection.UNHANDLED.inSource(origin.name()), () -> true);
              return index.board().named(origin, names);
            });
    var matches = new LinkedHashMap<String, Set<String>>();
    queries.forEach(query ->
        spellings(query, prefix)
            .map(named::get)
            .filter(Objects::nonNull)
            .findFirst()
            .ifPresent(ids -> matches.put(query, ids)));
    return matches;
  }

  private static Stream<String> spellings(String query, String prefix) {
    String bare =
        query.regionMatches(true, 0, prefix, 0, prefix.length())
            ? query.substring(prefix.length())
            : query;
    // Letter case means nothing in a UUID, but may in any other key.
    return Stream.of(
            query,
            bare,
            prefix + bare,
            bare.matches("(?i).*\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")
                ? bare.toLowerCase(Locale.ROOT)
                : bare)
        .distinct();
  }

  private static Answer best(String query, List<Answer> found, Set<String> failures) {
    String unsearched = String.join(" ", failures);
    return found.stream()
        .filter(one -> failures.isEmpty() || one.status() != Status.NOT_SEARCHED)
        .min(Comparator.comparing(Answer::status))
        .map(best ->
            new Answer(
                query,
                best.status(),
                best.letter(),
                Words.dotted(
                    best.why(),
                    found.size() == 1 ? "" : Words.letters(found.size()) + " match",
                    unsearched)))
        .orElse(
            new Answer(
                query,
                failures.isEmpty() ? Status.NOT_FOUND : Status.NOT_SEARCHED,
                null,
                unsearched));
  }

  private static Status status(Dossier now) {
    return switch (now.standing().state()) {
      case OPEN, DIED_AGAIN, POISONED, REPLAYED, IN_DOUBT, EXPIRED, RETURNED -> Status.DEAD;
      case SENT, CONSUMED, QUIET -> Status.WAITING;
      case CONFIRMED -> Status.POSTED;
      case SKIPPED -> Status.SKIPPED;
      case SETTLED -> Status.SETTLED;
      case BREACHED, MOVED_ELSEWHERE ->
          switch (now.proof().fate()) {
            case DEAD -> Status.DEAD;
            case WAITING -> Status.WAITING;
            case APPLIED -> Status.POSTED;
            case CLOSED -> Status.SKIPPED;
            default -> Status.NOT_SEARCHED;
          };
    };
  }

  private static String why(Dossier now) {
    if (now.letter() != null && now.standing().state().isOpen()) {
      return Words.dotted(
          now.origin().rules().mask().text(now.letter().facts().reasonOrNone()),
          now.letter().checks().stream()
              .filter(check -> !check.isFine() && check.warns().contains(Action.REVIVE))
              .map(Check::say)
              .collect(joining(" ")));
    } else if (now.standing().state() != State.MOVED_ELSEWHERE) {
      return now.whereabouts();
    }
    return switch (now.proof().fate()) {
      case WAITING -> "It is waiting for the service.";
      case APPLIED -> Words.capitalised(now.proof().evidence()) + ".";
      case CLOSED -> now.whereabouts();
      default ->
          !now.proof().evidence().isEmpty()
              ? now.proof().evidence()
              : "It is there and not dead, but nothing proves what became of it.";
    };
  }
}
