package dev.nixie.ui.act;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Console;
import dev.nixie.letter.Action;
import dev.nixie.problem.Problem;
import dev.nixie.recovery.Plan;
import dev.nixie.recovery.Report;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.ui.kit.DiffView;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// Shows a plan, asks for what it still needs, and waits for a small run.
final class PlanSheet extends VBox {
  private static final int CAUSES_SHOWN = 6;

  /// A plan, with what is too slow to work out on the FX thread.
  record Preview(Plan plan, Map<String, Integer> leftOut, boolean needsCount) {
    static Preview of(Console console, Plan plan) {
      return new Preview(plan, plan.leftOutByCause(), console.needsCountTyped(plan));
    }
  }

  private final Request request;
  private final Consumer<Request> replan;
  private final RunOptions options;
  private final Consumer<Plan> go;
  private final Label title = Parts.paragraph("", "title");
  private final Label stake = Parts.paragraph("", "muted");
  private final VBox findings = new VBox(8);
  private final VBox causes = new VBox(8);
  private final TextField note;
  private final TextField ref = Parts.field("sheet-ref", "Outside reference (can be added later)");
  private final TextField count = Parts.field("sheet-count", "");
  private final VBox form = new VBox(8);
  private final ProgressBar progress = new ProgressBar();
  private final Label waiting = Parts.paragraph("", "muted", "small");
  private final Button cancel;
  private final Button confirm;
  private final Map<String, CheckBox> statements = new TreeMap<>();
  private @Nullable Preview preview;

  PlanSheet(
      Console console,
      Request request,
      int letters,
      boolean canIdle,
      Consumer<Request> replan,
      Consumer<Plan> go,
      Runnable dismiss) {
    super(14);
    this.replan = replan;
    this.request = request;
    this.options = new RunOptions(canIdle, this::check, this::replan);
    this.go = go;
    Action action = request.action();
    String verb = action == Action.REFERENCE ? "Save reference" : Words.capitalised(action.verb());
    note =
        Parts.field(
            "sheet-note",
            action.needsNote() ? "Why? The review will read this" : "Note (optional)");
    note.setText(request.note());
    if (action == Action.REFERENCE) {
      ref.setPromptText("Outside reference");
    }
    Parts.show(ref, action == Action.SETTLE || action == Action.REFERENCE);
    Parts.show(count, false);
    form.getChildren()
        .addAll(action == Action.REFERENCE ? List.of(ref, note) : List.of(note, ref, count));
    cancel = Parts.button("sheet-cancel", "Cancel", dismiss);
    confirm = Parts.button("sheet-confirm", verb, this::confirm, Styles.ACCENT);
    title.setText(action.title(Words.letters(letters)));
    progress.setMaxWidth(Double.MAX_VALUE);
    Parts.show(progress, false);
    Label where =
        console.isProduction()
            ? Parts.fixed(console.name() + " · PRODUCTION", "production")
            : Parts.fixed(console.name(), "muted");
    ScrollPane body = Parts.scrolling(new VBox(12, causes, findings), 220);
    getChildren()
        .addAll(
            new VBox(4, Parts.row(12, Parts.wide(title), where), stake),
            Parts.paragraph(meaning(action)),
            body,
            options,
            form,
            progress,
            Parts.row(8, Parts.wide(waiting), cancel, confirm));
    for (TextField field : List.of(note, ref, count)) {
      field.textProperty().subscribe(this::check);
      field.setOnAction(_ -> confirm());
    }
    Parts.onKey(this, "Esc", dismiss);
    Parts.onKey(this, "Shortcut+Enter", this::confirm);
    Parts.show(causes, false);
    Parts.show(stake, false);
    check();
  }

  void focusFirst() {
    form.getChildren().getFirst().requestFocus();
  }

  void preview(Preview shown) {
    preview = shown;
    Plan plan = shown.plan();
    if (!plan.going().isEmpty()) {
      title.setText(Parts.safe(plan.title()));
    }
    stake.setText(Parts.safe(plan.amounts() + " at stake"));
    Parts.show(stake, !plan.amounts().byUnit().isEmpty());
    plan.causes().forEach(this::offerStatement);
    findings.getChildren().clear();

    plan.destinations()
        .forEach((place, n) -> add(Tone.PLAIN, place, n == plan.going().size() ? 1 : n));
    plan.hazards()
        .forEach((hazard, n) -> add(Tone.WARNING, hazard, n == plan.going().size() ? 1 : n));
    if (!plan.leftOut().isEmpty()) {
      add("Left out: " + Words.letters(plan.leftOut().size()), shown.leftOut());
    }
    plan.samples()
        .forEach((letter, change) -> {
          var diff = new DiffView();
          diff.show(change);
          findings
              .getChildren()
              .add(
                  plan.going().size() == 1
                      ? diff
                      : new VBox(2, Parts.label(letter, "mono", "muted", "small"), diff));
        });
    count.setPromptText("This is production. Type " + plan.going().size() + " to go ahead");
    Parts.named(count.getPromptText(), count);
    Parts.show(count, shown.needsCount());
    check();
  }

  void running() {
    options.setDisable(true);
    preview = null;
    form.setDisable(true);
    causes.setDisable(true);
    confirm.setDisable(true);
    cancel.setText("Stop");
    cancel.requestFocus();
    Parts.show(progress, true);
  }

  void result(Report report, Map<String, Integer> whys) {
    title.setText(report.sentence());
    Stream.of(stake, options, causes, form, progress, confirm)
        .forEach(node -> Parts.show(node, false));
    findings.getChildren().clear();
    if (!report.failure().isEmpty()) {
      add(Tone.BAD, report.failure(), 1);
    }
    add("What happened", whys);
    waiting.setText("");
    cancel.setText("Close");
  }

  private void offerStatement(String reason, int letters) {
    statements.computeIfAbsent(
        reason,
        _ -> {
          var box =
              new CheckBox(
                  Parts.safe(
                      "The cause of %s is fixed (%s)".formatted(reason, Words.letters(letters))));
          box.setMnemonicParsing(false);
          box.setOnAction(_ -> replan());
          causes.getChildren().add(box);
          Parts.show(causes, true);
          return box;
        });
  }

  private void replan() {
    preview = null;
    check();
    try {
      replan.accept(
          options
              .applyTo(request)
              .withCausesFixed(
                  statements.keySet().stream()
                      .filter(one -> requireNonNull(statements.get(one)).isSelected())
                      .collect(toSet())));
    } catch (Problem shownByCheck) {
      // The next keystroke plans again.
    }
  }

  private void add(String heading, Map<String, Integer> whys) {
    findings.getChildren().add(Parts.label(heading, "strong"));
    whys.entrySet().stream()
        .limit(CAUSES_SHOWN)
        .forEach(why -> add(Tone.PLAIN, why.getKey(), why.getValue()));
    if (whys.size() > CAUSES_SHOWN) {
      add(Tone.PLAIN, "… and " + Words.count(whys.size() - CAUSES_SHOWN, "other cause"), 1);
    }
  }

  private void add(Tone tone, String text, int letters) {
    findings
        .getChildren()
        .add(tone.line((letters == 1 ? "" : Words.number(letters) + " × ") + text));
  }

  /// Says why the button is disabled, if it is.
  private void check() {
    String missing = missing();
    waiting.setText(missing);
    confirm.setDisable(!missing.isEmpty());
  }

  private String missing() {
    Pace pace;
    try {
      pace = options.applyTo(request).pace();
    } catch (Problem e) {
      return Parts.safe(Problem.describe(e));
    }
    if (preview == null) {
      return "Checking the letters as they are now…";
    }
    Plan plan = preview.plan().saying(note.getText(), ref.getText(), pace);
    options.show(plan);
    if (plan.going().isEmpty()) {
      return plan.causes().isEmpty() ? "No letter can go." : "Tick a cause to go ahead.";
    }
    boolean uncounted = preview.needsCount() && !plan.isCount(count.getText());
    return plan.request().incomplete().orElse(uncounted ? "Type the number of letters." : "");
  }

  private void confirm() {
    if (preview != null && !confirm.isDisabled()) {
      go.accept(
          preview.plan().saying(note.getText(), ref.getText(), options.applyTo(request).pace()));
    }
  }

  private static String meaning(Action action) {
    return switch (action) {
      case REVIVE -> "The service gets each letter back unchanged. A revive cannot be taken back.";
      case FIX -> "The service gets the edited payload. A revive cannot be taken back.";
      case SKIP -> "A skipped letter is never applied. It can be reopened later.";
      case SETTLE ->
          "A settled letter leaves the pipeline, to be dealt with outside. Settle before anyone pays by hand.";
      case REOPEN -> "A reopened letter is dead and open again.";
      case RESOLVE_SENT -> "You state that the destination has it. Nothing is sent now.";
      case RESOLVE_NOT_SENT ->
          "You state that the destination does not have it. It is open again, and nothing is sent now.";
      case REFERENCE -> "The reference ties this settlement to what was done outside.";
    };
  }
}
