package dev.nixie.discovery;

import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/// A mapping for an unknown table, as a few answers. An empty answer means "none".
public record Proposal(Sketch sketch, Map<Part, String> answers) {
  /// The answer for a close that changes nothing but the log.
  public static final String RECORD_ONLY = "record-only";

  private static final Set<Sketch.Type> ANY = Set.of(Sketch.Type.values());

  /// One question. Those with no types ask for a value of the status column.
  public enum Part {
    STATUS("Status column", "(.*_)?(status|state)", ANY),
    DEAD("A dead row is", "dead.*|dlq|discarded|poison.*|fail.*|error.*|abandoned", Set.of()),
    LIVE(
        "A revive sets",
        "pending|available|queued|new|ready|waiting|created|enqueued|todo|retry.*",
        Set.of()),
    DONE(
        "A finished row is",
        "applied|done|completed?|succe.*|processed|sent|delivered|relayed|finished",
        Set.of()),
    /// Never guessed, since a wrong one could claim that the work was done.
    CLOSE("Skip and settle set", "", Set.of()),
    PAYLOAD(
        "Payload",
        "payload|body|data|args|event|operation|content|.*payload.*|message",
        Set.of(Sketch.Type.JSON, Sketch.Type.TEXT, Sketch.Type.BYTES)),
    REASON("Reason code", ".*reason|(error|failure)_?(code|type|class)", ANY),
    ERROR("Error text", ".*error.*|.*exception.*", ANY),
    KEY("Key", "key|(event|message|external|idempotency)_?(id|key)", ANY),
    KIND("Kind", "kind|type|.*_type|topic|queue", ANY),
    ATTEMPTS(
        "Attempts", ".*attempts?(_count)?|retries|retry_?count|tries", Set.of(Sketch.Type.INTEGER)),
    TIME("Time", "(fail|dead|died).*|updated.*|(created|received).*|.*", Set.of(Sketch.Type.TIME));

    private final String label;
    private final String usual;

    @SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
    private final Set<Sketch.Type> types;

    Part(String label, String usual, Set<Sketch.Type> types) {
      this.label = label;
      this.usual = usual;
      this.types = types;
    }

    public String label() {
      return label;
    }

    public boolean isValue() {
      return types.isEmpty();
    }

    /// The first of its usual names wins. A group's bars do not split it.
    private String guess(List<String> choices) {
      return Stream.of(usual.split("\\|(?![^(]*\\))", -1))
          .flatMap(name ->
              choices.stream().filter(choice -> choice.replace(' ', '_').matches("(?i)" + name)))
          .findFirst()
          .orElse("");
    }
  }

  public static boolean isStatusName(String column) {
    return !Part.STATUS.guess(List.of(column)).isEmpty();
  }

  public static boolean isDeadName(String table) {
    return table.matches("(?i).*(dead|dlq|dlt|poison|failed).*");
  }

  /// The best guess from names, types and constraints.
  public static Proposal of(Sketch sketch) {
    var proposal = new Proposal(sketch, Map.of());
    for (Part part : Part.values()) {
      List<String> free = new ArrayList<>(proposal.choices(part));
      free.removeAll(proposal.answers.values());
      String guess = part.guess(free);
      List<String> json = sketch.names(Set.of(Sketch.Type.JSON));
      proposal =
          proposal.with(
              part,
              guess.isEmpty() && part == Part.PAYLOAD && !json.isEmpty() ? json.getFirst() : guess);
    }
    return proposal;
  }

  /// Whether the table seems to hold dead letters at all.
  public boolean isLikely() {
    return !get(Part.DEAD).isEmpty() || isDeadName(sketch.table());
  }

  public String get(Part part) {
    return answers.getOrDefault(part, "");
  }

  public Proposal with(Part part, String answer) {
    var all = new HashMap<>(answers);
    all.put(part, answer);
    return new Proposal(sketch, Map.copyOf(all));
  }

  public List<String> choices(Part part) {
    if (!part.isValue()) {
      return sketch.names(part.types);
    }
    return Stream.concat(
            part == Part.CLOSE ? Stream.of(RECORD_ONLY) : Stream.empty(),
            sketch.values(get(Part.STATUS)).stream())
        .toList();
  }

  /// What keeps it from being saved, if anything does.
  public Optional<String> problem() {
    List<String> values =
        Stream.of(Part.DEAD, Part.LIVE, Part.DONE, Part.CLOSE)
            .map(this::get)
            .filter(value -> !value.isEmpty())
            .toList();
    if (sketch.keys().isEmpty()) {
      return Optional.of(
          "It has no primary key or unique index, so its rows cannot be told apart.");
    } else if (!get(Part.STATUS).isEmpty() && get(Part.DEAD).isEmpty()) {
      return Optional.of("Say which status a dead row has.");
    } else if (get(Part.CLOSE).isEmpty()) {
      return Optional.of("Say what skip and settle do: set a status, or " + RECORD_ONLY + ".");
    } else if (get(Part.STATUS).isEmpty() && !values.equals(List.of(RECORD_ONLY))) {
      return Optional.of(
          "With no status column, every row is dead and a close is " + RECORD_ONLY + ".");
    }
    return values.stream().distinct().count() < values.size()
        ? Optional.of("Dead, revived, finished and closed rows each need a status of their own.")
        : Optional.empty();
  }

  /// The keys of a source. Until a close is chosen, it is recorded only.
  public Map<String, Object> mapping() {
    var mapping = new LinkedHashMap<String, Object>();
    List<String> key = sketch.keys().isEmpty() ? List.of() : sketch.keys().getFirst();
    mapping.put("table", sketch.table());
    mapping.put("id", key.size() == 1 ? key.getFirst() : key);
    mapping.put("dead", has(Part.DEAD) ? is(Part.DEAD) : "true");
    var read = new LinkedHashMap<String, String>();
    Stream.of(Part.KEY, Part.REASON, Part.ERROR, Part.KIND, Part.ATTEMPTS, Part.TIME)
        .filter(this::has)
        .forEach(part -> read.put(Words.name(part), column(part)));
    mapping.put("read", read);
    var proof = new LinkedHashMap<String, String>();
    if (has(Part.LIVE)) {
      var set = new LinkedHashMap<>(Map.of(get(Part.STATUS), literal(Part.LIVE)));
      if (has(Part.ATTEMPTS)) {
        set.put(get(Part.ATTEMPTS), "0");
      }
      mapping.put("revive", Map.of("set", set));
      proof.put("waiting", is(Part.LIVE));
    }
    if (has(Part.DONE)) {
      proof.put("applied", is(Part.DONE));
    }
    mapping.put("proof", proof);
    mapping.put("close", RECORD_ONLY);
    if (has(Part.CLOSE) && !get(Part.CLOSE).equals(RECORD_ONLY)) {
      mapping.put("close", Map.of("set", Map.of(get(Part.STATUS), literal(Part.CLOSE))));
      mapping.put("closed", is(Part.CLOSE));
      mapping.put("reopen", Map.of("set", Map.of(get(Part.STATUS), literal(Part.DEAD))));
    }
    mapping.put("payload", has(Part.PAYLOAD) ? Map.of("column", get(Part.PAYLOAD)) : Map.of());
    mapping.values().removeIf(Map.of()::equals);
    return mapping;
  }

  private boolean has(Part part) {
    return !get(part).isEmpty() && !(part.isValue() && get(Part.STATUS).isEmpty());
  }

  private String is(Part value) {
    return column(Part.STATUS) + " = " + literal(value);
  }

  private String column(Part part) {
    return "t."
        + (get(part).matches("[a-z_][a-z0-9_]*")
            ? get(part)
            : '"' + get(part).replace("\"", "\"\"") + '"');
  }

  private String literal(Part value) {
    return "'" + get(value).replace("'", "''") + "'";
  }
}
