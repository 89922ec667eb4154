package dev.nixie.recovery;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.nixie.audit.AuditLog;
import dev.nixie.audit.Body;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.letter.LetterRef;
import dev.nixie.payload.Edit;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.source.Proof;
import dev.nixie.triage.Origin;
import dev.nixie.triage.Row;
import dev.nixie.triage.Standing;
import dev.nixie.triage.State;
import dev.nixie.wording.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SequencedSet;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/// A plan as the log keeps it, so that anyone can carry it on. Its entry says what it is, and a
/// copy holds the edit and the letters as deflated JSON Lines.
public final class FrozenPlan {
  /// The key under which an entry that adds letters says what the whole run is worth now.
  public static final String AMOUNTS_SO_FAR = "amountsSoFar";

  private static final JsonMapper JSON = new JsonMapper();

  /// One letter as the operator saw it.
  ///
  /// @param identity of its source
  record Seen(String identity, String id, String version, int turn, boolean replayed) {
    Row in(Origin origin, int atTurn) {
      Standing standing =
          Standing.of(
              null, replayed ? Proof.Fate.PASSED : Proof.Fate.DEAD, origin.source().traits());
      return Row.of(origin, new Letter(id, version, Facts.NONE, null), standing.atTurn(atTurn));
    }
  }

  final List<Seen> going = new ArrayList<>();
  private final SequencedMap<String, List<LetterRef>> leftOut = new LinkedHashMap<>();
  private final List<Edit.Step> steps = new ArrayList<>();
  private final Line first;

  /// Reads a run's plan, with all that was added to it.
  public FrozenPlan(AuditLog log, RunRecord run) {
    // Whoever carries it on must write the real note and reference.
    first = log.unmasked().runs().get(run.id()).first();
    for (Line line : log.runs().events(run.id(), 0)) {
      if (!line.body().about(Body.COPY).isEmpty()) {
        Bytes copy = log.reader().plan(line);
        if (copy != null) {
          read(copy);
        } else if (!run.state().isOver()) {
          throw new Problem(
              "The plan of run " + run.id() + " was removed. Run `nixie audit verify`.");
        }
      }
    }
  }

  /// The letters that were left out, by cause.
  public SequencedMap<String, List<LetterRef>> leftOut() {
    return leftOut;
  }

  Request request(Pace pace) {
    Body body = first.body();
    Request request =
        Request.of(action(first))
            .withNote(body.note())
            .withRef(body.ref(), Boolean.parseBoolean(body.about("correcting")))
            .withCausesFixed(Set.copyOf(body.causesFixed()))
            .withPace(pace);
    return steps.isEmpty() ? request : request.withEdit(new Edit(List.copyOf(steps)));
  }

  /// What a run's first entry says that it does.
  public static Action action(Line first) {
    return Stream.of(Action.values())
        .filter(one -> Words.name(one).equals(first.body().about("action")))
        .findFirst()
        .orElse(Action.REVIVE);
  }

  /// How many letters an entry adds to its run.
  public static int count(Line line) {
    String count = line.body().about("count");
    return count.matches("\\d{1,9}") ? Integer.parseInt(count) : 0;
  }

  /// The body of a plan's entry, and its copy.
  ///
  /// @param origins of its letters
  record Frozen(Body body, List<Bytes> copies, List<Origin> origins) {}

  /// @param whole false for letters that are added to a run, which has its edit already
  static Frozen freeze(Plan plan, boolean whole) {
    var origins = new LinkedHashMap<String, Origin>();
    var reasons = new LinkedHashSet<String>();
    var bytes = new ByteArrayOutputStream();
    Request request = plan.request();
    try (var deflater = new Deflater(Deflater.BEST_SPEED);
        JsonGenerator out =
            JSON.createGenerator(new DeflaterOutputStream(bytes, deflater, 1 << 16))
                .setRootValueSeparator(new SerializedString("\n"))) {
      for (Edit.Step step :
          request.edit() == null || !whole ? List.<Edit.Step>of() : request.edit().steps()) {
        line(out, "edit", step.op().name(), step.pointer(), step.old(), step.value());
      }
      String last = "";
      for (Row row : plan.going()) {
        if (!row.origin().name().equals(last)) {
          last = row.origin().name();
          origins.put(last, row.origin());
          line(out, "source", row.origin().source().identity());
        }
        reasons.add(row.facts().reasonOrNone());
        line(
            out,
            row.state() == State.REPLAYED ? "replayed" : "go",
            row.letter().id(),
            row.letter().version(),
            Integer.toString(row.standing().turn()));
      }
      for (Outcome outcome : plan.leftOut()) {
        line(out, "out", outcome.letter().source(), outcome.letter().id(), outcome.why());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Bytes copy = Bytes.own(bytes.toByteArray());
    return new Frozen(
        body(plan, origins, reasons, copy), List.of(copy), List.copyOf(origins.values()));
  }

  private static Body body(
      Plan plan, SequencedMap<String, Origin> origins, SequencedSet<String> reasons, Bytes copy) {
    Request request = plan.request();
    String sources = Words.clipped(Words.list(List.copyOf(origins.keySet())), 200);
    String subject =
        plan.going().size() == 1
            ? plan.going().getFirst().letter().title()
            : reasons.size() == 1 ? reasons.getFirst() : Words.count(reasons.size(), "reason");
    return Body.here(
            sources, origins.size() == 1 ? origins.firstEntry().getValue().source().identity() : "")
        .saying(
            request.note(),
            request.ref(),
            request.causesFixed().stream().sorted().toList(),
            request.pace().allAtOnce())
        .with(
            Map.of(
                Line.SUMMARY,
                plan.title() + " in " + sources,
                "action",
                Words.name(request.action()),
                "count",
                Integer.toString(plan.going().size()),
                "amounts",
                plan.amounts().toString(),
                "subject",
                subject,
                "hazards",
                Words.clipped(String.join("\n", plan.hazards().keySet()), 4_000),
                "confirms",
                Boolean.toString(origins.values().stream().allMatch(Origin::canConfirm)),
                "correcting",
                Boolean.toString(request.correcting()),
                Body.COPY,
                copy.digest().hex()));
  }

  private static void line(JsonGenerator out, String... fields) throws IOException {
    out.writeArray(fields, 0, fields.length);
  }

  private void read(Bytes copy) {
    try (JsonParser in =
        JSON.createParser(new InflaterInputStream(new ByteArrayInputStream(copy.toArray())))) {
      String identity = "";
      while (in.nextToken() != null) {
        String[] line = in.readValueAs(String[].class);
        switch (line[0]) {
          case "edit" ->
              steps.add(new Edit.Step(Edit.Op.valueOf(line[1]), line[2], line[3], line[4]));
          case "source" -> identity = line[1];
          case "out" ->
              leftOut
                  .computeIfAbsent(line[3], _ -> new ArrayList<>())
                  .add(new LetterRef(line[1], line[2]));
          default ->
              going.add(
                  new Seen(
                      identity,
                      line[1],
                      line[2],
                      Integer.parseInt(line[3]),
                      line[0].equals("replayed")));
        }
      }
    } catch (IOException e) {
      throw new Problem("A stored plan cannot be read.", e);
    }
  }
}
