package dev.nixie.triage;

import com.fasterxml.jackson.core.JsonPointer;
import dev.nixie.letter.Letter;
import dev.nixie.payload.Decoded;
import dev.nixie.payload.Json;
import dev.nixie.wording.Words;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// What the payloads of some letters have in common, beside those of the other open letters of
/// their sources. It reads an even sample of each.
///
/// @param traits those that set the letters apart most come first
/// @param sampled how many of the letters were read, and `compared` how many of the others
/// @param fields every field that was seen, the most common first
public record Likeness(List<Trait> traits, int sampled, int compared, List<String> fields) {
  private static final int SAMPLE = 300;
  private static final int MAX_FIELDS = 400;
  private static final int MAX_TRAITS = 12;
  private static final String PRESENT = "";
  private static final Pattern DIGITS = Pattern.compile("\\p{XDigit}{8,}(?:-\\p{XDigit}+)*+|\\d+");

  /// Something that most of the letters share.
  ///
  /// @param share of the letters, and `others` of the rest, from 0 to 1
  public record Trait(String field, String says, double share, double others) {
    public boolean setsApart() {
      return share - others >= 0.25;
    }
  }

  private record Feature(String field, String says) {}

  /// How many payloads of a sample have each feature.
  private static final class Census {
    final Map<Feature, Integer> counts = new LinkedHashMap<>();
    int size;

    Census(Board board, BitSet rows, BooleanSupplier wanted) {
      int[] all = rows.stream().toArray();
      int taken = Math.min(SAMPLE, all.length);
      var sample = new BitSet();
      IntStream.range(0, taken)
          .forEach(i -> sample.set(all[(int) ((long) i * all.length / taken)]));
      Rereading.read(
          board,
          sample::stream,
          (row, letter) -> add(board.shape(row).origin(), letter),
          _ -> {},
          wanted);
    }

    double share(Feature feature) {
      return size == 0 ? 0 : counts.getOrDefault(feature, 0) / (double) size;
    }

    private void add(Origin origin, Letter letter) {
      var features = new LinkedHashSet<Feature>();
      Decoded payload = origin.rules().shown(letter.payload(), origin.rules().mask());
      features.add(new Feature("payload", "is " + payload.label()));
      if (Json.isJson(payload.text())) {
        describe(JsonPointer.empty(), Json.parse(payload.text()), features);
      }
      letter.envelope().headers().stream()
          .filter(header -> !header.failure())
          .limit(MAX_FIELDS)
          .forEach(header ->
              features.add(
                  new Feature(
                      "header " + header.name(),
                      "is "
                          + Words.clipped(
                              origin.rules().mask().value(header.name(), header.text()), 60))));
      features.forEach(feature -> counts.merge(feature, 1, Integer::sum));
      size++;
    }
  }

  /// `Read from 300 of these letters and 120 of the others.`
  public String method() {
    return "Read from "
        + Words.number(sampled)
        + " of these letters"
        + (compared == 0
            ? ". There are no others to compare with."
            : " and " + Words.number(compared) + " of the others.");
  }

  static Likeness of(Board board, BitSet rows, BitSet rest, BooleanSupplier wanted) {
    var own = new Census(board, rows, wanted);
    var others = new Census(board, rest, wanted);
    var best = new LinkedHashMap<String, Trait>();
    Stream.concat(
            own.counts.keySet().stream()
                .filter(one -> !one.says().equals(PRESENT))
                .map(one -> new Trait(one.field(), one.says(), own.share(one), others.share(one))),
            others.counts.keySet().stream()
                .filter(one -> one.says().equals(PRESENT) && others.share(one) >= 0.5)
                .map(one ->
                    new Trait(
                        one.field(), "is missing", 1 - own.share(one), 1 - others.share(one))))
        .filter(trait -> own.size > 0 && trait.share() >= (trait.setsApart() ? 0.3 : 0.8))
        .sorted(Comparator.comparingDouble((Trait trait) -> trait.others() - trait.share()))
        .forEach(trait -> best.putIfAbsent(trait.field(), trait));
    List<String> fields =
        own.counts.keySet().stream()
            .filter(one -> one.says().equals(PRESENT))
            .sorted(Comparator.comparingDouble(own::share).reversed())
            .map(Feature::field)
            .limit(MAX_FIELDS)
            .toList();
    return new Likeness(
        best.values().stream().limit(MAX_TRAITS).toList(), own.size, others.size, fields);
  }

  /// The exact value comes before its form, so that it wins where both are as telling.
  private static void describe(JsonPointer at, Json value, Set<Feature> features) {
    if (features.size() > 3 * MAX_FIELDS) {
      return;
    } else if (value.isContainer() && !value.members().isEmpty()) {
      value
          .members()
          .forEach((name, member) -> describe(at.appendProperty(name), member, features));
      return;
    }
    String field = at.matches() ? "payload" : at.toString();
    String text = Words.clipped(value.text(), 60);
    features.add(new Feature(field, "is " + text));
    features.add(new Feature(field, "looks like " + DIGITS.matcher(text).replaceAll("#")));
    if (!at.matches()) {
      features.add(new Feature(field, PRESENT));
    }
  }
}
