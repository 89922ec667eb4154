package dev.nixie.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.demo.LocalKafka;
import dev.nixie.demo.PaymentsService;
import dev.nixie.fixture.Store;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// `./check faults LAST [FIRST]` runs those seeds in place of the usual few.
class FaultSimulationTest {
  private static LocalKafka broker;

  @RegisterExtension final Store store = Store.withLog();

  @BeforeAll
  static void start() {
    broker = new LocalKafka(Store.folder().resolve("simulation"));
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  static LongStream seeds() {
    return LongStream.rangeClosed(Long.getLong("first", 1), Long.getLong("seeds", 3));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyPromiseHolds(long seed) {
    try (var night = new Night(store, broker, seed, "")) {
      night.pass();
      String logged =
          store.one(
              "select string_agg(action || '=' || n, ', ') from (select action, count(*) n from nixie.item join nixie.entry using (seq) group by 1 order by 1) counts");
      System.out.printf("Seed %d: logged {%s} under %s%n", seed, logged, night.saboteur.struck());

      assertThat(Promises.broken(night)).isEmpty();
      assertThat(logged).as("what the operators did").isNotNull();
      assertThat(night.saboteur.struck()).isNotEmpty();
    }
  }

  @Test
  void withoutTheFenceAStaleClaimPaysASettledRow() {
    try (var night =
        new Night(
            store,
            broker,
            0,
            "close: { first: null, already: null, otherwise: null, needs: null }")) {
      store.reviveDead(1);
      List<PaymentsService.Claim> stale = store.service.claim();
      store.sql("update inbox set status = 'dead', dead_letter_reason = 'STORE.FAILURE'");
      store
          .cli("ana", "settle", "--source", "inbox", "--id", "ibx_1", "--note", "n", "--yes")
          .succeeded();
      night.paidByHand.add("ibx_1");
      store.service.apply(stale);

      assertThat(Promises.broken(night))
          .containsExactly("closed stays closed: ibx_1", "nothing is paid twice: ibx_1");
    }
  }
}
