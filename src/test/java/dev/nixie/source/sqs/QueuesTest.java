package dev.nixie.source.sqs;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.LocalSqs;
import dev.nixie.fixture.Ran;
import dev.nixie.letter.Action;
import dev.nixie.letter.LetterRef;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

class QueuesTest {
  @RegisterExtension final Jobs jobs = new Jobs();

  @Test
  void readingIsAuditedGroupsByErrorOrTypeAndHidesNothingAfterwards() {
    jobs.dead("{\"type\":\"booking.confirmed\"}");
    jobs.dead("{\"type\":\"booking.confirmed\"}");
    jobs.send(
        jobs.dlq,
        "{}",
        more ->
            more.messageAttributes(
                Map.of("ErrorMessage", Jobs.text("Task timed out after 3.00 seconds"))));
    assertThat(jobs.cli("doctor").succeeded().out())
        .contains(
            "holds about 3 messages. None was read.",
            "Upstream, " + jobs.origin + " holds about 0");

    Ran groups = jobs.cli("groups", "--json").succeeded();

    assertThat(groups.fields("reason", "count"))
        .containsExactly(
            jobs.origin + " · booking.confirmed 2", "Task timed out after # seconds 1");
    assertThat(groups.err()).contains("3 of about 3 messages read");
    assertThat(jobs.hidden(jobs.dlq)).isZero();
    assertThat(jobs.actions()).containsExactly("browse");
  }

  @Test
  void viewerIsToldTheDepthAndReadsNothing() {
    jobs.dead("v");

    assertThat(jobs.store.cli("vic", "groups").exited(1).err())
        .contains("it holds about 1 message, not read yet", "needs an entry in the log");
  }

  @Test
  void queueThatWouldPushMessagesOnIsNotRead() {
    String onward = jobs.dlq;
    jobs.dlq = Jobs.SQS.create("second-" + onward, onward);
    jobs.source("");
    jobs.send(jobs.dlq, "v", _ -> {});

    assertThat(jobs.cli("groups").exited(1).err())
        .contains("could push its messages on to " + onward);
    assertThat(jobs.drain(jobs.dlq))
        .singleElement()
        .matches(one -> one.attributesAsStrings().get("ApproximateReceiveCount").equals("1"));
  }

  @Test
  void cancelledReadingHidesNothingAndSaysHowMuchWasSeen() {
    jobs.manyDead(120);
    Console console = jobs.store.console("ana");

    console.browse("jobs", read -> read < 10);

    assertThat(jobs.hidden(jobs.dlq)).isZero();
    assertThat(console.board().select(Selection.UNHANDLED).count()).isBetween(10, 60);
    assertThat(console.notices(Selection.UNHANDLED))
        .singleElement()
        .matches(
            notice -> notice.hidesLetters() && notice.text().contains("of about 120 messages"));
  }

  @Test
  void eachMessageGoesToItsOwnQueueAndItsSecondDeathIsLinked() {
    String other = Jobs.SQS.create("other-" + jobs.origin, jobs.dlq);
    jobs.dead("mine");
    jobs.send(other, "theirs", _ -> {});
    jobs.fail(other);

    assertThat(jobs.cli("revive", "--all", "--yes").succeeded().err())
        .contains("To " + other, "such as an e-mail, may repeat");

    assertThat(jobs.depth(jobs.dlq)).isZero();
    assertThat(jobs.states()).containsExactly("sent", "sent");
    assertThat(jobs.drain(other)).map(Message::body).containsExactly("theirs");
    jobs.fail(jobs.origin);
    assertThat(jobs.states()).containsExactlyInAnyOrder("returned", "quiet", "died-again");
  }

  @Test
  void messageThatDoesNotSayWhereItCameFromNeedsOneFeederOrATarget() {
    Jobs.SQS.create("other-" + jobs.origin, jobs.dlq);
    String stranger = Jobs.SQS.create("payouts-" + jobs.origin, null);
    String id =
        jobs.send(
            jobs.dlq,
            "v",
            more -> more.messageAttributes(Map.of("nixie-source", Jobs.text(stranger))));

    assertThat(jobs.revive(id).exited(3).out()).contains("Set `target`");
    jobs.source("target: \"arn:aws:sns:eu-west-1:1:bookings\"");
    assertThat(jobs.revive(id).exited(1).err()).contains("A topic would feed every queue");
    assertThat(jobs.depth(stranger) + jobs.hidden(jobs.dlq)).isZero();
  }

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

  @Test
  void whatAnotherReaderHidesNeverPassesForAbsent() {
    String id = jobs.dead("v");
    jobs.receive(jobs.dlq, 60);

    assertThat(jobs.cli("show", "--id", id).exited(1).err())
        .contains("Another reader hides about 1");
    jobs.cli("groups", "--prometheus").exited(1);
    jobs.cli("revive", "--all", "--yes").exited(3);
    assertThat(
            jobs.cli("find", jobs.store.file("ids", id).toString(), "--json")
                .exited(1)
                .fields("status"))
        .containsExactly("not-searched");
  }

  @Test
  void kindIsMasked() {
    jobs.cli("skip", "--id", jobs.dead("{\"type\":\"bob@example.com\"}"), "--note", "n", "--yes")
        .succeeded();

    assertThat(
            jobs.cli("list", "--state", "all", "--json").out()
                + jobs.cli("audit", "export", "--csv").out())
        .contains("@example.com")
        .doesNotContain("bob@");
  }

  @Test
  void originalIsRefusedOnceItsCopyShowsThatItWasSentAfterAll() {
    String id = jobs.dead("v");
    try (var link = new Link(Jobs.SQS.port)) {
      jobs.connectTo(link.port());
      link.cutAt("MessageBody", Link.Cut.BEFORE_THE_CLIENT_HEARS);
      jobs.revive(id).exited(3);
      jobs.cli("resolve", "--id", id, "--not-sent", "--note", "a mistake", "--yes").succeeded();
      jobs.fail(jobs.origin);

      assertThat(jobs.cli("revive", "--all", "--yes").exited(3).out()).contains("sent after all");
    }
    assertThat(jobs.depth(jobs.origin)).isOne();
  }

  @Test
  void reopenWhoseAnswerIsLostIsFoundWithItsWarning() {
    String id = jobs.dead("v");
    jobs.cli("settle", "--id", id, "--note", "n", "--yes").succeeded();
    try (var link = new Link(Jobs.SQS.port)) {
      jobs.connectTo(link.port());
      link.cutAt("MessageBody", Link.Cut.BEFORE_THE_CLIENT_HEARS);
      jobs.cli("reopen", "--id", id, "--note", "n", "--yes").exited(3);
      jobs.states();

      assertThat(jobs.states()).containsExactlyInAnyOrder("returned", "open");
      assertThat(jobs.cli("revive", "--all").err()).contains("It was settled");
    }
  }

  @Test
  void messageWithTenAttributesOrAtTheSizeLimitStillRevives() {
    Map<String, MessageAttributeValue> ten =
        IntStream.range(0, 10).boxed().collect(toMap(i -> "a" + i, i -> Jobs.text("v" + i)));
    jobs.send(jobs.origin, "ten", more -> more.messageAttributes(ten));
    String large = "x".repeat(1 << 20);
    jobs.dead(large);
    jobs.dead("small");

    jobs.cli("revive", "--all", "--yes").succeeded();

    Map<Integer, Message> arrived =
        jobs.drain(jobs.origin).stream().collect(toMap(one -> one.body().length(), one -> one));
    assertThat(arrived.get(3).messageAttributes()).isEqualTo(ten);
    assertThat(arrived.get(large.length()).messageAttributes()).isEmpty();
    assertThat(arrived.get(5).messageAttributes()).containsOnlyKeys("nixie-revived");
  }

  @Test
  void skipKeepsTheWholeMessageInTheLogAndReopenPutsItBack() {
    Jobs.SQS.create("other-" + jobs.origin, jobs.dlq);
    var number = MessageAttributeValue.builder().dataType("Number.int").stringValue("7").build();
    String id =
        jobs.send(
            jobs.origin,
            "{\"to\":\"ana@example.com\"}",
            more -> more.messageAttributes(Map.of("n", number)));
    jobs.fail(jobs.origin);

    jobs.cli("skip", "--id", id, "--note", "duplicate", "--yes").succeeded();
    assertThat(jobs.depth(jobs.dlq)).isZero();
    assertThat(jobs.store.cli("vic", "show", "--id", id).succeeded().out())
        .contains("\"to\"", "n: 7", "Skipped by ana")
        .doesNotContain("ana@example.com");
    assertThat(
            jobs.store
                .cli("ben", "reopen", "--id", id, "--note", "it was not", "--yes")
                .succeeded()
                .out())
        .doesNotContain("left behind");
    jobs.cli("revive", "--all", "--yes").succeeded();

    Message arrived = jobs.drain(jobs.origin).getFirst();
    assertThat(arrived.body()).isEqualTo("{\"to\":\"ana@example.com\"}");
    assertThat(arrived.messageAttributes())
        .containsEntry("n", number)
        .doesNotContainKey("nixie-source");
    jobs.cli("audit", "verify").succeeded();
  }

  @Test
  void closeThatTheLogCannotTakeDeletesNothing() {
    String id = jobs.dead("v");
    jobs.store.sql(
        "create trigger fail before insert on nixie.copy for each row when (new.bytes like '{%') execute function nixie.refuse()");

    jobs.cli("settle", "--id", id, "--note", "n", "--yes").exited(1);

    assertThat(jobs.drain(jobs.dlq)).hasSize(1);
  }

  @Test
  void twoOfFiveThatHaveGoneAreReportedAsNoLongerThere() {
    List<String> bodies = jobs.manyDead(5);
    Console console = jobs.store.console("ana");
    console.browse("jobs", _ -> true);
    Plan plan =
        console.plan(
            Request.of(Action.REVIVE),
            console.board().select(Selection.UNHANDLED).sorted(Sort.OLDEST_FIRST),
            () -> true);
    jobs.receive(jobs.dlq, 0).stream()
        .filter(one -> bodies.indexOf(one.body()) < 2)
        .forEach(
            one ->
                Jobs.SQS.client.deleteMessage(
                    request ->
                        request
                            .queueUrl(Jobs.SQS.url(jobs.dlq))
                            .receiptHandle(one.receiptHandle())));
    var outcomes = new ArrayList<Outcome>();

    console.run(plan, outcomes::add).execute();

    assertThat(jobs.drain(jobs.origin))
        .map(Message::body)
        .containsExactlyInAnyOrder("v2", "v3", "v4");
    assertThat(outcomes)
        .filteredOn(one -> one.kind() == Outcome.Kind.REFUSED)
        .hasSize(2)
        .allMatch(one -> one.why().contains("no longer there"));
  }

  @Test
  void messageThatAnotherReaderHidesIsRefusedAndNotSent() {
    jobs.dead("v");
    Console console = jobs.store.console("ana");
    console.browse("jobs", _ -> true);
    Plan plan =
        console.plan(
            Request.of(Action.REVIVE),
            console.board().select(Selection.UNHANDLED).sorted(Sort.OLDEST_FIRST),
            () -> true);
    jobs.receive(jobs.dlq, 60);
    var outcomes = new ArrayList<Outcome>();

    console.run(plan, outcomes::add).execute();

    assertThat(outcomes)
        .singleElement()
        .matches(one -> one.why().contains("another reader hides it"));
    assertThat(jobs.depth(jobs.origin)).isZero();
  }

  @Test
  void sendWhoseAnswerIsLostIsNotTriedAgain() {
    String id = jobs.dead("v");
    try (var link = new Link(Jobs.SQS.port)) {
      jobs.connectTo(link.port());
      link.cutAt("MessageBody", Link.Cut.BEFORE_THE_CLIENT_HEARS);

      assertThat(jobs.revive(id).exited(3).fields("outcome")).containsExactly("in-doubt");
      await().until(() -> jobs.depth(jobs.origin) > 0);
      assertThat(List.of(jobs.depth(jobs.origin), jobs.depth(jobs.dlq))).containsExactly(1, 1);

      jobs.fail(jobs.origin);
      assertThat(jobs.states()).containsExactlyInAnyOrder("returned", "died-again");
    }
  }

  @Test
  void brokenWorkerGetsFiveAndTheRunHalts() {
    jobs.manyDead(40);
    jobs.source("class: transient, time-to-die: 1m");
    jobs.store.every(20, () -> jobs.receive(jobs.origin, 0));

    assertThat(jobs.cli("revive", "--all", "--yes").exited(3).err())
        .contains("The run halted", "5 letters revived");
    assertThat(jobs.hidden(jobs.dlq)).isZero();
  }

  @Test
  void pacedRunKeepsTheSourceQueueShortAndItsMessagesHidden() {
    List<String> bodies = jobs.manyDead(150);
    jobs.source("class: transient, time-to-die: 3s, hide-for: 2s");
    var arrived = new ConcurrentLinkedQueue<String>();
    var deepest = new AtomicInteger();
    jobs.store.every(
        50,
        () -> {
          deepest.accumulateAndGet(jobs.depth(jobs.origin), Math::max);
          jobs.drain(jobs.origin).forEach(one -> arrived.add(one.body()));
        });

    jobs.cli("revive", "--all", "--outstanding", "20", "--yes").succeeded();

    await().untilAsserted(() -> assertThat(arrived).containsExactlyInAnyOrderElementsOf(bodies));
    assertThat(deepest.get()).isLessThanOrEqualTo(20);
    assertThat(jobs.depth(jobs.dlq)).isZero();
    assertThat(jobs.cli("runs", "show", "2").succeeded().out())
        .contains(jobs.origin + " holds about 0 messages");
  }

  @Test
  void connectFindsTheQueuesThatOthersFeedAndReadsNone() {
    jobs.dead("v");
    String endpoint = LocalSqs.endpoint(Jobs.SQS.port);

    assertThat(
            Ran.run(jobs.store.environment, null, List.of("connect", endpoint, "--json"))
                .succeeded()
                .fields("name", "count"))
        .contains(jobs.dlq + " about 1 message")
        .noneMatch(line -> line.startsWith(jobs.origin + " "));
    Ran.run(
            jobs.store.environment,
            null,
            List.of(
                "connect",
                jobs.store.url("ana"),
                endpoint + "/000000000000/" + jobs.dlq,
                "--name",
                "q"))
        .succeeded();
    assertThat(
            Ran.run(jobs.store.environment, null, List.of("groups", "-p", "q", "--json"))
                .succeeded()
                .fields("source", "count"))
        .containsExactly(jobs.dlq + " 1");
  }
}
