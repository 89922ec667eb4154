package dev.nixie.ui.act;

import dev.nixie.problem.Problem;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.runs.PaceForm;
import dev.nixie.wording.Times;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/// How a large plan will be sent, and the fields that change that.
final class RunOptions extends VBox {
  private final Label method = Parts.paragraph("", "muted");
  private final PaceForm form = new PaceForm(Pace.DEFAULT);
  private final TextField max = Parts.field("pace-max", "All");
  private final TextField idle = Parts.field("pace-idle", "No; or 5s");

  /// @param canIdle whether the plan is of a selection, which new letters can join
  /// @param paced called when the pace changes, and `extended` when the letters might
  RunOptions(boolean canIdle, Runnable paced, Runnable extended) {
    super(8);
    Button open = Parts.button("plan-pace", "Change…", () -> {}, "link");
    open.setOnAction(_ -> {
      Parts.show(form, true);
      Parts.show(open, false);
    });
    form.add("Only the oldest", max);
    if (canIdle) {
      form.add("New ones, until idle", idle);
    }
    getChildren().addAll(Parts.row(8, Parts.wide(method), open), form);
    Parts.show(form, false);
    Parts.show(this, false);
    form.problem().subscribe(paced);
    max.textProperty().subscribe(extended);
    idle.textProperty().subscribe(extended);
  }

  /// Once on show it stays, since its own fields can make the plan small.
  void show(Plan plan) {
    method.setText(plan.method());
    Parts.show(this, isVisible() || !plan.method().isEmpty());
  }

  /// Throws a [Problem] that says which field is wrong.
  Request applyTo(Request request) {
    String problem = form.problem().get();
    if (!problem.isEmpty()) {
      throw new Problem(problem);
    }
    return request
        .withPace(form.pace())
        .withExtent(
            PaceForm.count(max, Request.Extent.ALL.max()),
            idle.getText().isBlank() ? null : Times.parseSpan(idle.getText()));
  }
}
