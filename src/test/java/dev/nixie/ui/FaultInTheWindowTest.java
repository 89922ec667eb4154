package dev.nixie.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nixie.fixture.Store;
import dev.nixie.problem.Problem;
import javafx.scene.input.Clipboard;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FaultInTheWindowTest {
  @RegisterExtension final Store store = Store.withLog();
  @RegisterExtension final Operator operator = new Operator();

  @Test
  void unexpectedErrorIsShownWithDetailsToCopyAndTheOpenSheetLivesOn() {
    String id = store.dead("evt_1", "OP.MALFORMED");
    operator.open(store.console("ana"));
    operator.pick("evt_1");
    operator.click("#settle");
    operator.type("#sheet-note", "paid by hand");

    Problem.describe(new IllegalStateException("card 4242", new ArithmeticException("hunter2")));

    operator.sees(
        "#fault-details",
        "IllegalStateException",
        "Caused by: java.lang.ArithmeticException",
        "FaultInTheWindowTest");
    operator.screenshot("fault");
    operator.click("#copy-fault");
    assertThat(operator.onFx(() -> Clipboard.getSystemClipboard().getString()))
        .startsWith("nixie ")
        .doesNotContain("4242", "hunter2");
    operator.click("#close-fault");
    operator.click("#sheet-confirm");
    operator.seesRow("evt_1", "settled");
    assertThat(store.status(id)).isEqualTo("applied");
  }
}
