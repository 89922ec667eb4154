package dev.nixie.source.sqs;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nixie.console.Console;
import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.Link;
import dev.nixie.fixture.LocalSqs;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Outcome;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import software.amazon.awssdk.services.sqs.model.Message;
import software.amazon.awssdk.services.sqs.model.MessageAttributeValue;

class QueuesTest {
  @RegisterExtension final Jobs jobs = new Jobs();

  @Test
  void eachMessageGoesToItsOwnQueueAndItsSecondDeathIsLinked() {
    String other = Jobs.SQS.create("other-" + jobs.origin, jobs.dlq);
    jobs.dead("mine");
    jobs.send(other, "theirs", _ -> {});
    jobs.fail(other);

    assertThat(jobs.cli("revive", "--all", "--yes").succeeded().err())
        .contains("To " + other, "may repeat, such as an e-mail");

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
  void namedAwsProfileSignsInPlaceOfTheEnvironmentsKeys() throws Exception {
    jobs.dead("v");
    Path keys =
        jobs.store.file(
            "credentials", "[prod]\naws_access_key_id = KEYOFPROD\naws_secret_access_key = s\n");
    jobs.store.environment.put("AWS_SHARED_CREDENTIALS_FILE", keys.toString());
    jobs.store.environment.put("AWS_CONFIG_FILE", jobs.store.file("config", "").toString());
    try (var link = new Link(Jobs.SQS.port)) {
      var signed = new AtomicInteger();
      link.count("Credential=KEYOFPROD/", signed);
      jobs.store.connectionAlso(
          "aws: { sqs: eu-west-1, aws-profile: prod, endpoint: \""
              + LocalSqs.endpoint(link.port())
              + "\" }");

      assertThat(jobs.store.process("ana", "revive", "--all", "--yes").waitFor()).isZero();

      assertThat(signed).hasPositiveValue();
    }
    assertThat(jobs.drain(jobs.origin)).map(Message::body).containsExactly("v");
  }

  @Test
  void twoOfFiveThatHaveGoneAreReportedAsNoLongerThere() {
    List<String> bodies = jobs.manyDead(5);
    Console console = jobs.store.console("ana");
    Plan plan = planToReviveAll(console);
    jobs.receive(jobs.dlq, 0).stream()
        .filter(one -> bodies.indexOf(one.body()) < 2)
        .forEach(one ->
            Jobs.SQS.client.deleteMessage(request ->
                request.queueUrl(Jobs.SQS.url(jobs.dlq)).receiptHandle(one.receiptHandle())));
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
    Plan plan = planToReviveAll(console);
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

  private static Plan planToReviveAll(Console console) {
    console.queues().browse("jobs", _ -> true);
    return console.plan(
        Request.of(Action.REVIVE),
        console.board().select(Selection.UNHANDLED).sorted(Sort.OLDEST_FIRST),
        () -> true);
  }
}
