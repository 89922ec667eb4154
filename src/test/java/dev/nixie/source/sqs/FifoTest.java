package dev.nixie.source.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.console.Console;
import dev.nixie.fixture.Jobs;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

class FifoTest {
  @RegisterExtension final Jobs jobs = new Jobs();

  @Test
  void fifoKeepsGroupsOrderAndABinaryAttributeWithinTheDeduplicationWindow() {
    jobs.create(".fifo");
    var blob =
        MessageAttributeValue.builder()
            .dataType("Binary.gzip")
            .binaryValue(SdkBytes.fromByteArray(new byte[] {0, -1}))
            .build();
    for (String body : List.of("A1", "B1", "A2")) {
      jobs.send(
          jobs.origin,
          body,
          more ->
              more.messageGroupId(body.substring(0, 1))
                  .messageAttributes(body.equals("B1") ? Map.of("blob", blob) : Map.of()));
      jobs.fail(jobs.origin);
    }

    jobs.cli("revive", "--all", "--yes").succeeded();

    List<Message> arrived = jobs.drain(jobs.origin);
    assertThat(arrived)
        .map(one -> one.attributesAsStrings().get("MessageGroupId") + one.body())
        .containsExactlyInAnyOrder("AA1", "BB1", "AA2")
        .containsSubsequence("AA1", "AA2");
    assertThat(arrived)
        .filteredOn(one -> one.body().equals("B1"))
        .singleElement()
        .matches(one -> blob.equals(one.messageAttributes().get("blob")));
    assertThat(jobs.depth(jobs.dlq)).isZero();
  }

  @Test
  void fifoSaysThatItShowsOnlyTheFirstOfAGroupAndIdleDrainsTheRestInOrder() {
    jobs.create(".fifo");
    List<String> bodies = IntStream.range(0, 25).mapToObj(i -> "v" + i).toList();
    bodies.forEach(body -> jobs.send(jobs.dlq, body, more -> more.messageGroupId("A")));

    assertThat(jobs.cli("groups").err())
        .contains("10 of about 25 messages", "only the first messages of each group");
    jobs.cli("revive", "--all", "--all-at-once", "--idle", "1s", "--yes").succeeded();

    assertThat(jobs.drain(jobs.origin)).map(Message::body).isEqualTo(bodies);
  }

  @Test
  void fifoIsReadWholeAcrossRepliesAndOvertakingNeedsAPerson() {
    jobs.create(".fifo");
    List<String> ids =
        IntStream.range(0, 16)
            .mapToObj(
                i -> jobs.send(jobs.origin, "v" + i, more -> more.messageGroupId("g" + i / 4)))
            .toList();
    jobs.fail(jobs.origin);
    assertThat(jobs.cli("groups").err()).contains("16 of about 16");
    assertThat(jobs.cli("revive", "--id", ids.get(0), "--id", ids.get(1)).err())
        .doesNotContain("overtakes");
    assertThat(jobs.cli("revive", "--id", ids.get(1)).err())
        .contains("It overtakes an older message of its group");

    Console console = jobs.store.console("ana");
    Plan unattended =
        console.plan(
            Request.of(Action.REVIVE).unattended(),
            Selection.of(Stream.of(0, 2, 4).map(i -> new LetterRef("jobs", ids.get(i))).toList()));

    assertThat(unattended.going())
        .map(row -> row.letter().id())
        .containsExactly(ids.get(0), ids.get(4));
  }
}
