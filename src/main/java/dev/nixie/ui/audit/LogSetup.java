package dev.nixie.ui.audit;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import java.util.List;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/// The buttons that get a log going, or going again.
public final class LogSetup {
  private final Workbench bench;
  private final Latest worker;

  public LogSetup(Workbench bench) {
    this.bench = bench;
    this.worker = bench.worker();
  }

  /// What can be done about this access. Nothing, for an operator.
  public List<Button> buttons(Access access) {
    Button copy = Parts.button("copy-sql", "Copy SQL for your DBA", this::copySql, Styles.SMALL);
    return switch (access.level()) {
      case ABSENT ->
          List.of(Parts.button("set-up", "Set up", this::setUp, Styles.SMALL, Styles.ACCENT), copy);
      case UNREADABLE, VIEWER -> List.of(copy);
      case SHRUNK ->
          List.of(Parts.button("acknowledge", "Acknowledge…", () -> askWhy(access), Styles.SMALL));
      case OPERATOR -> List.of();
    };
  }

  private void setUp() {
    if (!worker.isBusy()) {
      worker.submit(_ -> bench.console().audit().setUp(), this::done);
    }
  }

  private void copySql() {
    worker.submit(
        _ -> bench.console().audit().setUpSql(),
        sql -> {
          Parts.copy(sql);
          bench.overlay().tell("The SQL is on the clipboard.");
        });
  }

  private void askWhy(Access access) {
    TextField note = Parts.field("acknowledge-note", "What happened to the log?");
    Button confirm =
        Parts.button(
            "acknowledge-confirm", "Acknowledge", () -> acknowledge(note.getText()), Styles.ACCENT);
    confirm.disableProperty().bind(note.textProperty().map(String::isBlank));
    note.setOnAction(_ -> confirm.fire());
    Overlay overlay = bench.overlay();
    var sheet =
        new VBox(
            14,
            Parts.label("The audit log has lost entries", "title"),
            Parts.paragraph(access.why()),
            note,
            Parts.row(
                8,
                Parts.wide(
                    Parts.paragraph("A note is needed. It goes into the log.", "muted", "small")),
                Parts.button("acknowledge-cancel", "Cancel", overlay::closeSheet),
                confirm));
    Parts.onKey(sheet, "Esc", overlay::closeSheet);
    overlay.open(sheet);
    note.requestFocus();
  }

  private void acknowledge(String note) {
    bench.overlay().closeSheet();
    worker.submit(
        _ -> {
          bench.console().audit().acknowledge(note);
          return "Acknowledged, and logged. Actions are allowed again.";
        },
        this::done);
  }

  private void done(String message) {
    bench.overlay().tell(message);
    bench.watch().refresh();
  }
}
