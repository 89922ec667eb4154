package dev.nixie.source.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.nixie.letter.Action;
import dev.nixie.letter.Check;
import dev.nixie.settings.Setting;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// How to read and write one table, as `docs/profiles.md` describes it.
///
/// @param steps by action; one that is missing is not offered
/// @param needs the optional tables that parts of it name
record Mapping(
    Setting table,
    Setting id,
    Setting payloadColumn,
    Sql dead,
    Sql closed,
    Reads reads,
    List<Rule> rules,
    Map<Action, Step> steps,
    Evidence proof,
    Set<String> needs) {

  /// The expressions behind a letter's facts.
  record Reads(
      Sql key,
      Sql reason,
      Sql attempts,
      Sql time,
      Sql kind,
      Sql recipient,
      Sql error,
      Map<String, Sql> details) {}

  /// A check on a row, and what to say, if anything, where it does not hold.
  record Rule(Sql when, Check check, String otherwise) {}

  /// What one action does to a row. With no `first` and no `set` it is recorded only.
  record Step(@Nullable First first, Map<String, Sql> set) {}

  /// A statement over `batch` that returns the ids that may go on.
  ///
  /// @param already holds for rows that can go on without it
  record First(Sql statement, Sql already, String otherwise, String needs) {}

  /// How to tell what became of a revived row.
  record Evidence(Sql waiting, Sql applied, Sql evidence, boolean hasReceipts) {}

  /// Parts that need a table for which `exists` is false drop out.
  static Mapping read(Setting yaml, Predicate<String> exists) {
    yaml.only(
        "table",
        "id",
        "dead",
        "closed",
        "read",
        "checks",
        "revive",
        "close",
        "reopen",
        "proof",
        "payload",
        "classes",
        "class",
        "advice",
        "confirm",
        "fix",
        "in-order",
        "key-prefix",
        "links",
        "reviver",
        "time-to-die",
        "pace",
        "autopilot",
        "tenant");
    var needs = new TreeSet<String>();
    Predicate<Setting> applies =
        block -> {
          String table = block.get("needs").text("");
          if (table.isEmpty() || !exists.test(table)) {
            return table.isEmpty();
          }
          needs.add(table);
          return true;
        };
    List<Rule> rules =
        yaml.get("checks").list().stream().filter(applies).map(Mapping::rule).toList();
    Map<Action, Step> steps = steps(yaml, applies);
    Evidence proof = evidence(yaml.get("proof"), applies);
    return new Mapping(
        yaml.get("table").required(),
        yaml.get("id").required(),
        yaml.get("payload").get("column"),
        Sql.of(yaml.get("dead")),
        Sql.of(yaml.get("closed"), "false"),
        reads(yaml.get("read")),
        rules,
        steps,
        proof,
        needs);
  }

  boolean enforcesClose() {
    Step close = requireNonNull(steps.get(Action.SKIP));
    return close.first() != null || !close.set().isEmpty();
  }

  /// Every expression over a row, so that a failure can be traced to its line.
  List<Sql> expressions() {
    var all =
        new ArrayList<>(
            List.of(dead, closed, reads.key, reads.reason, reads.attempts, reads.time, reads.kind));
    all.addAll(List.of(reads.recipient, reads.error, proof.waiting, proof.applied, proof.evidence));
    rules.forEach(rule -> all.add(rule.when()));
    all.addAll(reads.details.values());
    return all;
  }

  private static Reads reads(Setting read) {
    read.only("key", "reason", "attempts", "time", "kind", "recipient", "error", "details");
    var details = new LinkedHashMap<String, Sql>();
    read.get("details")
        .entries()
        .forEach((label, value) -> details.put(label, Sql.of(value, "null")));
    return new Reads(
        Sql.of(read.get("key"), "null"),
        Sql.of(read.get("reason"), "null"),
        Sql.of(read.get("attempts"), "0"),
        Sql.of(read.get("time"), "null::bigint"),
        Sql.of(read.get("kind"), "null"),
        Sql.of(read.get("recipient"), "null"),
        Sql.of(read.get("error"), "null"),
        details);
  }

  private static Rule rule(Setting check) {
    check.only("when", "needs", "refuse", "warn", "singly", "say", "otherwise");
    return new Rule(
        Sql.of(check.get("when")),
        new Check(
            check.get("say").text(),
            actions(check.get("refuse")),
            actions(check.get("warn")),
            check.get("singly").flag(),
            false),
        check.get("otherwise").text(""));
  }

  private static Set<Action> actions(Setting names) {
    var known = EnumSet.range(Action.REVIVE, Action.REOPEN);
    return names.list().stream().map(name -> name.oneOf(known)).collect(toSet());
  }

  private static Map<Action, Step> steps(Setting yaml, Predicate<Setting> applies) {
    var steps = new EnumMap<Action, Step>(Action.class);
    if (yaml.get("revive").isPresent()) {
      Step revive = step(yaml.get("revive"), applies);
      steps.put(Action.REVIVE, revive);
      if (yaml.get("payload").get("column").isPresent()
          && (!yaml.get("fix").isPresent() || yaml.get("fix").flag())) {
        steps.put(Action.FIX, revive);
      }
    }
    Setting close = yaml.get("close");
    if (!close.isPresent() || (close.isText() && !close.text().equals("record-only"))) {
      throw close.problem("say what closing a row does: give a `set`, or write record-only.");
    }
    var recordOnly = new Step(null, Map.of());
    Step closing = close.isText() ? recordOnly : step(close, applies);
    steps.put(Action.SKIP, closing);
    steps.put(Action.SETTLE, closing);
    if (close.isText()) {
      steps.put(Action.REOPEN, recordOnly);
    } else if (yaml.get("reopen").isPresent()) {
      yaml.get("closed").required();
      steps.put(Action.REOPEN, step(yaml.get("reopen"), applies));
    }
    return steps;
  }

  private static Step step(Setting step, Predicate<Setting> applies) {
    step.only("set", "first", "already", "otherwise", "needs");
    var set = new LinkedHashMap<String, Sql>();
    step.get("set")
        .required()
        .entries()
        .forEach((column, value) -> {
          if (value.isPresent()) {
            set.put(column, Sql.of(value));
          }
        });
    if (set.isEmpty()) {
      throw step.get("set").problem("name a column to set. SQL's null is written \"null\".");
    }
    First first =
        step.get("first").isPresent() && applies.test(step)
            ? new First(
                Sql.of(step.get("first")),
                Sql.of(step.get("already"), "false"),
                step.get("otherwise").text("The mapping's first statement held it back."),
                step.get("needs").text(""))
            : null;
    return new Step(first, set);
  }

  private static Evidence evidence(Setting proof, Predicate<Setting> applies) {
    proof.only("waiting", "applied", "evidence", "needs");
    var byStatus = new Sql("'the service marked it applied'", proof);
    boolean receipts = applies.test(proof) && proof.get("evidence").isPresent();
    return new Evidence(
        Sql.of(proof.get("waiting"), "false"),
        Sql.of(proof.get("applied"), "false"),
        receipts ? Sql.of(proof.get("evidence")) : byStatus,
        receipts);
  }
}
