package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Agents;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class StreamsInTheWindowTest {
  @RegisterExtension final Agents agents = new Agents();
  @RegisterExtension final Operator operator = new Operator();

  @Test
  void fromTheConnectScreenToARevivedTopicDelivery() {
    agents.subscribe(Agents.TOPIC, "billing");
    agents.park(
        Agents.TOPIC,
        Agents.message("msg_1", "{\"id\": \"msg_1\", \"content\": 1}", ""),
        null,
        Agents.TIMEOUT,
        1);
    operator.launch(agents.store.environment);
    operator.paste("#address", "redis://127.0.0.1:" + Agents.port());
    operator.press(KeyCode.ENTER);
    operator.sees("#servers", "1 stream of agenor", "1 letter");
    operator.paste("#address", agents.store.url("ana"));
    operator.press(KeyCode.ENTER);
    operator.sees("#servers", "public.inbox");
    operator.screenshot("stream-connect");
    operator.click("#save-profile");

    operator.pick("msg_1");
    operator.sees("#findings", "never retried", "reaches every subscriber");
    operator.screenshot("stream-letter");
    operator.click("#revive");
    operator.click("#sheet-confirm");
    operator.seesRow("msg_1", "sent");
    agents.consume(Agents.TOPIC, "billing");
    operator.seesRow("msg_1", "consumed");
    assertThat(agents.redis.xlen(Agents.TOPIC + ":dlq")).isZero();
  }
}
