package dev.nixie.source.redis;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import dev.nixie.source.Finding;
import dev.nixie.source.Hold;
import dev.nixie.source.Outlook;
import dev.nixie.source.Proof;
import dev.nixie.source.Source;
import dev.nixie.wording.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Gatherers;
import software.amazon.awssdk.core.traits.Trait;

/// One dead-letter stream.
final class StreamSource implements Source {
  private final RedisStream dead;
  private final StreamSpec spec;
  private final StreamLetters letters;
  private final StreamTracer tracer;

  StreamSource(RedisStream dead, StreamSpec spec) {
    this.dead = dead;
    this.spec = spec;
    this.letters = new StreamLetters(spec);
    this.tracer = new StreamTracer(dead, spec);
  }

  /// A Redis server has no name that outlasts a restart or a failover.
  @Override
  public String identity() {
    return "redis:" + dead.server().database() + "/" + dead.key();
  }

  @Override
  public Set<Trait> traits() {
    return Set.of(Trait.COPIES, Trait.REMOVES, Trait.ENFORCES);
  }

  @Override
  public boolean offers(Action action) {
    return true;
  }

  /// Always from the start, since anyone can delete an entry from the middle.
  @Override
  public Scan scan(String cursor, boolean withContents, Predicate<Letter> sink) {
    long began = System.nanoTime();
    boolean complete =
        dead.read(
            EntryId.START,
            entry ->
                sink.test(
                    withContents
                        ? letters.whole(entry, null, false, Map.of())
                        : letters.brief(entry)));
    return new Scan(complete, Duration.ofNanos(System.nanoTime() - began).dividedBy(2), "");
  }

  @Override
  public Hold hold(Collection<String> ids) {
    return new StreamHold(dead, spec, ids);
  }

  @Override
  public Letter restore(String id, Bytes kept) {
    return letters.whole(StreamEntry.unsealed(id, kept), null, true, Map.of());
  }

  @Override
  public Map<String, Proof> trace(Collection<String> ids, Map<String, String> tickets) {
    Map<String, Proof> proofs = tracer.trace(Source.parsed(tickets, StreamTicket::parse));
    List<String> rest =
        ids.stream().filter(id -> !tickets.containsKey(id) && EntryId.isOne(id)).toList();
    if (!rest.isEmpty()) {
      EntryId end = dead.end();
      var gone =
          new Proof(
              Proof.Fate.UNKNOWN,
              "It is no longer there: it was trimmed, or deleted outside Nixie.");
      rest.forEach(id -> proofs.put(id, end.isBefore(EntryId.of(id)) ? Proof.NONE : gone));
      rest.stream()
          .gather(Gatherers.windowFixed(1_000))
          .flatMap(page -> dead.find(page).stream())
          .forEach(entry -> proofs.put(entry.id(), new Proof(Proof.Fate.DEAD, "")));
    }
    return proofs;
  }

  @Override
  public OptionalLong backlog(Map<String, String> tickets) {
    return tracer.backlog(Source.parsed(tickets, StreamTicket::parse));
  }

  @Override
  public Outlook outlook() {
    long length = dead.server().length(dead.key());
    List<String> notices =
        length == 0 && !dead.exists()
            ? List.of(
                "there is no stream "
                    + dead.key()
                    + ". Either nothing has died yet, or its name is wrong.")
            : spec.maxLength() > 0 && length >= spec.maxLength() / 2
                ? List.of("it holds " + trimming(length, spec) + ".")
                : List.of();
    return new Outlook("", _ -> Proof.Fate.DEAD, 0, null, notices);
  }

  @Override
  public List<Finding> examine() {
    long length = dead.server().length(dead.key());
    var findings =
        new ArrayList<>(
            List.of(
                Finding.fine(
                    dead.key()
                        + " holds "
                        + (spec.maxLength() == 0 ? Words.letters(length) : trimming(length, spec))
                        + ".")));
    var router = new StreamRouter(dead, spec);
    var first = new ArrayList<Letter>();
    dead.read(
        EntryId.START,
        entry -> first.add(letters.whole(entry, router, false, Map.of())) && first.size() < 20);
    if (!first.isEmpty() && first.stream().allMatch(letter -> letter.payload() == null)) {
      findings.add(
          Finding.warning(
              "Its first entries have no payload field. Name it in the source's `fields`."));
    }
    findings.addAll(Finding.ofFirst(first));
    outlook().notices().forEach(notice -> findings.add(Finding.warning(Words.capitalised(notice))));
    return findings;
  }

  /// `1,204 of the 100,000 at which trimming deletes the oldest `.
  static String trimming(long length, StreamSpec spec) {
    return "%s of the %s at which trimming deletes the oldest"
        .formatted(Words.number(length), Words.number(spec.maxLength()));
  }
}
