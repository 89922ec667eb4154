package dev.nixie.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.letter.Action;
import dev.nixie.letter.Bytes;
import dev.nixie.letter.Letter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/// What every adapter must do, against its real server.
public abstract class SourceContract {
  private final Map<String, String> tickets = new HashMap<>();

  protected abstract Source source();

  /// Adds a dead letter with this JSON payload, and returns its id.
  protected abstract String addDead(String payload);

  /// The payloads that wait for the service.
  protected abstract List<String> delivered();

  /// The service fails on whatever waits for it.
  protected abstract void failDelivered();

  /// Runs a write as `recovery` would.
  protected abstract <T> T writing(Supplier<T> write);

  @Test
  void scanGivesEveryDeadLetterAndSaysThatItIsComplete() {
    List<String> ids = List.of(addDead("{\"n\": 1}"), addDead("{\"n\": 2}"));
    var seen = new ArrayList<String>();

    Source.Scan scan = looked().scan("", false, letter -> seen.add(letter.id()));

    assertThat(seen).hasSameElementsAs(ids);
    assertThat(scan.complete()).isTrue();
  }

  @Test
  void scanThatIsStoppedIsNotComplete() {
    addDead("{\"n\": 1}");
    addDead("{\"n\": 2}");
    var seen = new AtomicInteger();

    assertThat(looked().scan("", false, _ -> seen.incrementAndGet() < 1).complete()).isFalse();
    assertThat(seen).hasValue(1);
  }

  @Test
  void scanWithContentsCarriesPayloads() {
    addDead("{\"n\": 1}");
    var payloads = new ArrayList<String>();

    looked().scan("", true, letter -> payloads.add(letter.payload().text()));

    assertThat(payloads).containsExactly("{\"n\": 1}");
  }

  @Test
  void holdFindsOnlyTheLettersThatExistAndChangesNothing() {
    String id = addDead("{\"n\": 1}");
    addDead("{\"n\": 2}");
    var found = new ArrayList<Letter>();

    try (Hold hold = looked().hold(List.of(id, "no such id", "'; --", "\0", "9".repeat(40)))) {
      hold.forEach(found::add);
    }

    assertThat(found).extracting(Letter::id).containsExactly(id);
    assertThat(find(id).version()).isEqualTo(found.getFirst().version());
    assertThat(delivered()).isEmpty();
  }

  @Test
  void reviveDeliversThePayloadUnchanged() {
    String payload = "{\"p\": 1.00, \"s\": \"é\", \"id\": 73314510714175488}";
    String id = addDead(payload);
    addDead("{\"n\": 2}");

    assertThat(apply(Action.REVIVE, find(id), null)).isInstanceOf(Result.Done.class);

    assertThat(delivered()).containsExactly(payload);
    assertThat(source().trace(List.of(id), tickets).get(id).fate()).isEqualTo(Proof.Fate.WAITING);
  }

  @Test
  void fixDeliversOnlyTheEditedPayload() {
    String id = addDead("{\"n\": 1}");

    apply(Action.FIX, find(id), Bytes.of("{\"n\": 2}"));

    assertThat(delivered()).containsExactly("{\"n\": 2}");
  }

  @Test
  void secondDeathIsToldFromTheFirst() {
    Letter before = find(addDead("{\"n\": 1}"));
    apply(Action.REVIVE, before, null);
    failDelivered();
    Proof proof = looked().trace(List.of(before.id()), tickets).get(before.id());
    if (source().traits().contains(Source.Trait.COPIES)) {
      assertThat(proof.fate()).isEqualTo(Proof.Fate.RETURNED);
      assertThat(proof.returns()).hasSize(1).doesNotContain(before.id());
    } else {
      assertThat(proof.fate()).isEqualTo(Proof.Fate.DEAD);
      assertThat(apply(Action.REVIVE, before, null)).isInstanceOf(Result.Contended.class);
    }
    assertThat(delivered()).isEmpty();
  }

  @Test
  void closedLetterIsNotDeliveredAndCanBeReopened() {
    String id = addDead("{\"n\": 1}");

    Letter before = find(id);
    assertThat(apply(Action.SKIP, before, null)).isInstanceOf(Result.Done.class);
    if (source().traits().contains(Source.Trait.REMOVES)) {
      assertThat(looked().hold(List.of(id)).next()).isEmpty();
      Letter kept = source().restore(id, before.envelope().original().sealed());
      Letter back = find(((Result.Done) apply(Action.REOPEN, kept, null)).ticket());
      assertThat(back.payload()).isEqualTo(before.payload());
      assertThat(back.envelope().destination()).isEqualTo(before.envelope().destination());
      assertThat(delivered()).isEmpty();
      return;
    }
    boolean enforced = source().traits().contains(Source.Trait.ENFORCES);
    assertThat(find(id).contents().closed()).isEqualTo(enforced);
    assertThat(apply(Action.REOPEN, find(id), null)).isInstanceOf(Result.Done.class);

    assertThat(find(id).contents().closed()).isFalse();
    assertThat(delivered()).isEmpty();
  }

  @Test
  void identityIsNeitherAHostNorAProfilesName() {
    assertThat(source().identity()).isNotBlank().doesNotContain("127.0.0.1", "localhost", "store");
  }

  /// The source, once it has been read if it must be asked to.
  private Source looked() {
    source().browser().ifPresent(browser -> browser.browse(Set.of(), _ -> true));
    return source();
  }

  protected Letter find(String id) {
    try (Hold hold = looked().hold(List.of(id))) {
      return hold.next().getFirst();
    }
  }

  protected Result apply(Action action, Letter letter, Bytes payload) {
    try (Hold hold = source().hold(List.of(letter.id()))) {
      List<Hold.Change> changes = List.of(new Hold.Change(letter, payload));
      boolean removes = source().traits().contains(Source.Trait.REMOVES);
      if (action.sends()
          ? source().traits().contains(Source.Trait.COPIES)
          : removes && action == Action.REOPEN) {
        hold.prepare(action, changes);
      }
      Result result = writing(() -> hold.apply(action, changes)).getFirst();
      if (result instanceof Result.Done done && action.sends()) {
        tickets.put(done.id(), done.ticket());
      }
      if (removes && action != Action.REOPEN) {
        assertThat(hold.remove(List.of(letter.id()))).isEmpty();
      }
      return result;
    }
  }
}
