package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Jobs;
import dev.nixie.fixture.LocalSqs;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class QueuesInTheWindowTest {
  @RegisterExtension final Jobs jobs = new Jobs();
  @RegisterExtension final Operator operator = new Operator();

  @Test
  void queueIsReadOnlyWhenAskedAndAMessageIsSkippedReopenedAndRevived() {
    String id = jobs.dead("{\"type\": \"booking.confirmed\", \"bookingId\": 7}");
    jobs.manyDead(2);
    operator.open(jobs.store.console("ana"));

    operator.sees("#queues", "about 3 messages, not read yet", "raises their receive counts");
    operator.sees("#letters", "A queue holds messages that have not been read");
    assertThat(jobs.actions()).isEmpty();
    operator.screenshot("queue-unread");
    operator.click("#read-queue");
    operator.sees("#queues", "3 of about 3 messages read");
    assertThat(jobs.hidden(jobs.dlq)).isZero();

    operator.clickText("#groups", "booking.confirmed");
    operator.pick(id);
    operator.sees("#findings", "A revive goes to " + jobs.origin);
    operator.screenshot("queue-read");
    operator.click("#skip");
    operator.type("#sheet-note", "duplicate");
    operator.click("#sheet-confirm");
    operator.seesRow(id, "skipped");
    operator.sees("#payload", "bookingId");
    assertThat(jobs.depth(jobs.dlq)).isEqualTo(2);

    operator.click("#reopen");
    operator.type("#sheet-note", "it was not");
    operator.click("#sheet-confirm");
    operator.seesRow(id, "returned");
    operator.click("#read-queue");
    operator.sees("#queues", "3 of about 3 messages read");
    operator.clickText("#letters", "open");
    operator.click("#revive");
    operator.eventually(() -> assertThat(jobs.depth(jobs.origin)).isOne());
    operator.eventually(() -> assertThat(jobs.hidden(jobs.dlq)).isZero());
  }

  @Test
  void queuesAreFoundOnTheConnectScreen() {
    jobs.dead("v");
    operator.launch(jobs.store.environment);
    operator.paste("#address", LocalSqs.endpoint(Jobs.SQS.port));
    operator.sees(".connect", "AWS profile");
    operator.press(KeyCode.ENTER);

    operator.sees("#servers", jobs.dlq, "about 1 message");
  }
}
