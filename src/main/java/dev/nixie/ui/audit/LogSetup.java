package dev.nixie.ui.audit;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.NoteSheet;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import java.util.List;
import javafx.scene.control.Button;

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
      case NOWHERE, DOWN, OPERATOR -> List.of();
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
    new NoteSheet(
            bench.overlay(),
            "The audit log has lost entries",
            access.why(),
            "Acknowledge",
            "What happened to the log?",
            this::acknowledge)
        .open();
  }

  private void acknowledge(String note) {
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
