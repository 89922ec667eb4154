package dev.nixie.triage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Letter;
import dev.nixie.letter.LetterRef;
import dev.nixie.letter.Mask;
import dev.nixie.letter.Money;
import dev.nixie.letter.Totals;
import dev.nixie.payload.PayloadRules;
import dev.nixie.settings.Setting;
import dev.nixie.settings.Yaml;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/// The index against plain lists and sorts, while letters arrive and change.
class IndexPropertiesTest {
  private static final Setting MAPPING =
      Yaml.read(
          "test",
          new ByteArrayInputStream(
              "payload: { amount: { at: /a, pattern: '(?<unit>\\w):(?<value>[-\\d.]+)' } }"
                  .getBytes(UTF_8)));
  private static final Origin ORIGIN =
      new Origin(
          "s",
          null,
          new PayloadRules(MAPPING.get("payload"), Map.of(), Mask.USUAL),
          new Reasons(MAPPING.get("classes"), MAPPING),
          null,
          null);
  private static final Standing DEAD =
      Standing.of(null, Proof.Fate.DEAD, Set.of(Source.Trait.ENFORCES));
  private static final Comparator<String> BYTES =
      Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);
  private static final Map<Sort.Column, Comparator<Row>> ORDERS =
      Map.of(
          Sort.Column.TIME,
              Comparator.comparing(
                  row -> row.facts().time(), Comparator.nullsFirst(Comparator.naturalOrder())),
          Sort.Column.KEY, Comparator.comparing(row -> row.facts().key(), BYTES),
          Sort.Column.RECIPIENT, Comparator.comparing(row -> row.facts().recipient(), BYTES),
          Sort.Column.REASON, Comparator.comparing(row -> row.facts().reasonOrNone()),
          Sort.Column.AMOUNT,
              Comparator.comparing(
                  Row::amount,
                  Comparator.nullsFirst(
                      Comparator.comparing(Money::unit).thenComparing(Money::value))));

  @Property(seed = "3", tries = 12)
  void everyViewAgreesWithAPlainList(@ForAll long seed) {
    var random = new Random(seed);
    var index = new LetterIndex();
    var model = new HashMap<String, Letter>();
    for (int round = 0; round < 4; round++) {
      index.beginScan(ORIGIN);
      for (int i = random.nextInt(round == 1 ? 30_000 : 300); i >= 0; i--) {
        Letter letter = letter(random, round + "." + i);
        model.put(letter.id(), letter);
        index.scanned(ORIGIN, letter, DEAD);
      }
      Matches all = index.board().select(Selection.UNHANDLED);

      assertThat(new HashSet<>(all.sorted(Sort.OLDEST_FIRST).stream().map(Row::letter).toList()))
          .isEqualTo(new HashSet<>(model.values()));
      ORDERS.forEach((column, order) ->
          assertThat(List.copyOf(all.sorted(new Sort(column, false))))
              .hasSize(model.size())
              .isSortedAccordingTo(order));
      for (Group group : all.groups(Field.REASON, Instant.EPOCH)) {
        List<Facts> members =
            model.values().stream()
                .map(Letter::facts)
                .filter(facts -> facts.reasonOrNone().equals(group.reason()))
                .toList();
        Totals sum =
            members.stream()
                .reduce(
                    Totals.NONE,
                    (total, facts) -> total.plus(ORIGIN.rules().money(facts.amount())),
                    (one, _) -> one);
        assertThat(group.count()).isEqualTo(members.size());
        assertThat(group.amounts()).isEqualTo(sum);
      }
      assertThat(all.histogram(50).bars().stream().mapToInt(Histogram.Bar::count).sum())
          .isEqualTo(
              model.values().stream().filter(letter -> letter.facts().time() != null).count());
    }
  }

  @Example
  void boardDoesNotChangeWhenTheIndexDoes() {
    var index = new LetterIndex();
    Letter first = letter(new Random(1), "1");
    index.scanned(ORIGIN, first, DEAD);
    Board before = index.board();

    index.scanned(ORIGIN, new Letter(first.id(), "2", first.facts(), null), DEAD);

    var ref = new LetterRef("s", first.id());
    assertThat(before.row(ref).letter().version()).isEqualTo("1");
    assertThat(index.board().row(ref).letter().version()).isEqualTo("2");
  }

  private static Letter letter(Random random, String version) {
    String amount =
        random.nextInt(9) == 0
            ? ""
            : "AB".charAt(random.nextInt(2))
                + ":"
                + BigDecimal.valueOf(random.nextInt(2_000) - 500, random.nextInt(3));
    Instant time =
        random.nextInt(20) == 0
            ? null
            : Instant.ofEpochMilli(random.nextLong(-9_000_000, 90_000_000_000L));
    String key = "a shared start ".repeat(random.nextInt(3)) + text(random);
    String recipient = random.nextInt(200) == 0 ? "é".repeat(130) + text(random) : text(random);
    var facts =
        new Facts(
            key,
            List.of("", "X", "Y").get(random.nextInt(3)),
            random.nextInt(9),
            time,
            "k",
            recipient,
            amount);
    return new Letter("id" + random.nextInt(6_000), version, facts, null);
  }

  private static String text(Random random) {
    return random
        .ints(random.nextInt(10), 0, 4)
        .mapToObj(i -> List.of("a", "b", "\0", "ü").get(i))
        .collect(joining());
  }
}
