package dev.nixie.source.sqs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.console.Console;
import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.LocalSqs;
import dev.nixie.fixture.Ran;
import dev.nixie.triage.Selection;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReadingQueuesTest {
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

    console.queues().browse("jobs", read -> read < 10);

    assertThat(jobs.hidden(jobs.dlq)).isZero();
    assertThat(console.board().select(Selection.UNHANDLED).count()).isBetween(10, 60);
    assertThat(console.notices(Selection.UNHANDLED))
        .singleElement()
        .matches(
            notice -> notice.hidesLetters() && notice.text().contains("of about 120 messages"));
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
