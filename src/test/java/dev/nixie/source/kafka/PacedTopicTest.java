package dev.nixie.source.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.fixture.Bus;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PacedTopicTest {
  @RegisterExtension final Bus bus = new Bus();

  @Test
  void withNothingToConfirmTheTrialWaitsForAPerson() {
    park(40);

    assertThat(bus.cli("revive", "--all", "--yes").exited(3).err())
        .contains("nothing can confirm it", "a side effect may repeat");
    assertThat(bus.delivered()).hasSize(5);
    bus.store.cli("ben", "runs", "resume", "1").succeeded();

    assertThat(bus.delivered())
        .containsExactlyElementsOf(IntStream.range(0, 40).mapToObj(i -> "v" + i).toList());
  }

  @Test
  void personAtTheTerminalIsAskedForTheGoAhead() {
    park(20);

    bus.store.typing("y\ny\n", "ana", "revive", "--all").succeeded();

    assertThat(bus.delivered()).hasSize(20);
  }

  @Test
  void lettersAreOutstandingUntilEveryConsumerHasPassedThem() throws Exception {
    park(200);
    bus.source("time-to-die: 100ms");
    bus.commit("billing", bus.origin, 0);
    bus.commit("shipping", bus.origin, 0);
    var ran = CompletableFuture.supplyAsync(() -> bus.cli("revive", "--all", "--yes"));

    holdsAt(5);
    bus.commit("billing", bus.origin, 5);
    holdsAt(5);
    bus.commit("shipping", bus.origin, 5);
    holdsAt(55);
    await()
        .untilAsserted(() ->
            assertThat(bus.cli("runs", "show", "1").out())
                .contains("50 waiting at the destination"));
    Stream.of("billing", "shipping").forEach(group -> bus.commit(group, bus.origin, 200));

    assertThat(ran.get().succeeded().err())
        .contains("read by billing and shipping", "also those that did not fail");
  }

  @Test
  void trialThatComesBackHaltsTheRunAndIdleDoesNotTakeTheReturns() throws Exception {
    park(30);
    bus.source("time-to-die: 1m");
    var ran =
        CompletableFuture.supplyAsync(() -> bus.cli("revive", "--all", "--idle", "1s", "--yes"));
    holdsAt(5);

    bus.read(bus.origin).forEach(bus::failAgain);

    assertThat(ran.get().exited(3).err()).contains("of the trial's 5 died again");
    assertThat(bus.cli("runs", "--json").fields("diedAgain", "left")).containsExactly("5 25");
    List<String> returned =
        bus.cli("list", "--state", "died-again", "--json").fields("id", "reason");
    assertThat(bus.cli("runs", "show", "1", "--json").json().getFirst().get("deaths"))
        .map(death -> death.get("id").asText() + " " + death.get("why").asText())
        .hasSize(5)
        .containsExactlyInAnyOrderElementsOf(returned);
  }

  @Test
  void idleNeverTakesASecondDeathUnderItsNewId() throws Exception {
    park(2);
    var ran =
        CompletableFuture.supplyAsync(() -> bus.cli("revive", "--all", "--idle", "3s", "--yes"));
    await().until(() -> bus.delivered().size() == 2);

    bus.failAgain(bus.read(bus.origin).getFirst());
    bus.dead("new", "new");

    ran.get().succeeded();
    assertThat(bus.delivered()).containsExactly("v0", "v1", "new");
  }

  private void park(int letters) {
    IntStream.range(0, letters).forEach(i -> bus.dead("k" + i, "v" + i));
  }

  private void holdsAt(int delivered) {
    await().during(Duration.ofMillis(700)).until(() -> bus.delivered().size() == delivered);
  }
}
