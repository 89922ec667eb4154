package dev.nixie.ui.runs;

import static java.util.Objects.requireNonNull;

import dev.nixie.problem.Problem;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.ui.kit.Parts;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// The fields of a pace.
public final class PaceForm extends VBox {
  private final TextField outstanding = Parts.field("pace-outstanding", "Found by the run");
  private final TextField rate = Parts.field("pace-rate", "No limit");
  private final CheckBox allAtOnce =
      new CheckBox("All at once: no trial, and no limit. This goes into the log");
  private final HBox fields =
      Parts.row(
          8,
          Parts.captioned("At a time", outstanding),
          Parts.captioned("At most, per second", rate));
  private final StringBinding problem =
      Bindings.createStringBinding(
          this::check,
          outstanding.textProperty(),
          rate.textProperty(),
          allAtOnce.selectedProperty());

  public PaceForm(Pace pace) {
    super(8);
    outstanding.setText(pace.outstanding() == 0 ? "" : Integer.toString(pace.outstanding()));
    rate.setText(pace.rate());
    allAtOnce.setId("pace-all");
    allAtOnce.setSelected(pace.allAtOnce());
    outstanding.disableProperty().bind(allAtOnce.selectedProperty());
    getChildren().addAll(fields, allAtOnce);
  }

  /// Puts another field beside these.
  public void add(String caption, TextField field) {
    fields.getChildren().add(Parts.captioned(caption, field));
  }

  /// Why the fields are no pace, or nothing. It is invalidated by every change.
  public StringBinding problem() {
    return problem;
  }

  /// Throws a [Problem] where there is a [#problem].
  public Pace pace() {
    String perSecond = rate.getText().strip();
    if (!perSecond.matches("(\\d{1,9}(\\.\\d{1,3})?)?")) {
      throw new Problem("Write the rate in digits, as in 20 or 0.5.");
    }
    return new Pace(
        perSecond.isEmpty() ? Pace.DEFAULT.maxRate() : Double.parseDouble(perSecond),
        allAtOnce.isSelected() ? 0 : count(outstanding, 0),
        allAtOnce.isSelected(),
        false);
  }

  /// The whole number in a field. Throws a [Problem] where there is something else.
  public static int count(TextField field, int ifEmpty) {
    String digits = field.getText().strip();
    if (!digits.matches("([1-9]\\d{0,8})?")) {
      throw new Problem("Write a number of letters in digits alone, above zero.");
    }
    return digits.isEmpty() ? ifEmpty : Integer.parseInt(digits);
  }

  private String check() {
    try {
      requireNonNull(pace());
      return "";
    } catch (Problem e) {
      return Problem.describe(e);
    }
  }
}
