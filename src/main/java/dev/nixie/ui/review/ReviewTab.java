package dev.nixie.ui.review;

import dev.nixie.audit.AuditFilter;
import dev.nixie.console.Csv;
import dev.nixie.console.Exports;
import dev.nixie.problem.Problem;
import dev.nixie.review.Incident;
import dev.nixie.ui.kit.ExportSheet;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The review of an incident or a period. It reads the log alone.
public final class ReviewTab extends VBox {
  private final Workbench bench;
  private final ComboBox<String> choice = new ComboBox<>();
  private final TextField since = Parts.field("review-since", "Or since: 3h, 2027-01-02 03:00");
  private final TextField until = Parts.field("review-until", "Until now");
  private final ToggleButton present = new ToggleButton("Present");
  private final ReviewView view = new ReviewView();
  private final Latest lister = new Latest(view::say);
  private final Latest reader = new Latest(view::say);
  private final Map<String, Incident> incidents = new LinkedHashMap<>();
  private Incident.@Nullable Period period;

  public ReviewTab(Workbench bench) {
    super(12);
    this.bench = bench;
    setId("review");
    choice.setId("review-incident");
    choice.setPromptText("No incident yet");
    Parts.named("Incident", choice);
    choice.setPrefWidth(340);
    choice
        .valueProperty()
        .subscribe((_, name) ->
            Optional.ofNullable(incidents.get(name)).ifPresent(one -> read(one.period())));
    since.setPrefColumnCount(17);
    until.setPrefColumnCount(10);
    Stream.of(since, until).forEach(field -> field.setOnAction(_ -> readTyped()));
    present.setId("present");
    present.textProperty().bind(present.selectedProperty().map(on -> on ? "End" : "Present"));
    present
        .selectedProperty()
        .subscribe(on -> pseudoClassStateChanged(PseudoClass.getPseudoClass("presenting"), on));
    HBox tools =
        Parts.row(
            8,
            choice,
            since,
            until,
            Parts.gap(),
            Parts.button("review-export", "Export…", this::export));
    tools.visibleProperty().bind(present.selectedProperty().not());
    getChildren()
        .addAll(Parts.row(8, Parts.wide(tools), present), Parts.tall(Parts.scrolling(view)));
    Parts.onKey(this, "Esc", present::isSelected, () -> present.setSelected(false));
    visibleProperty()
        .subscribe((_, shown) -> {
          if (shown) {
            list();
          }
        });
  }

  /// While it holds, the window shows nothing else, so that nothing can be changed or revealed.
  public ObservableValue<Boolean> presenting() {
    return present.selectedProperty();
  }

  public void focusChoice() {
    choice.requestFocus();
  }

  private void list() {
    lister.submit(
        _ -> bench.console().incidents().all().reversed(),
        all -> {
          String chosen = choice.getValue();
          incidents.clear();
          all.forEach(one -> incidents.put(Parts.safe("#" + one.id() + " · " + one.name()), one));
          choice.setValue(null);
          choice.getItems().setAll(incidents.keySet());
          if (!since.getText().isBlank() && chosen == null) {
            readTyped();
          } else if (all.isEmpty()) {
            read(
                new Incident.Period(
                    "The last 24 hours", Instant.now().minus(Duration.ofDays(1)), null));
          } else {
            choice.setValue(incidents.containsKey(chosen) ? chosen : choice.getItems().getFirst());
          }
        });
  }

  private void readTyped() {
    try {
      Instant now = Instant.now();
      choice.setValue(null);
      read(
          Incident.Period.typed(
              bench.console().name(),
              Times.parse(since.getText(), now),
              until.getText().isBlank() ? null : Times.parse(until.getText(), now)));
    } catch (Problem e) {
      view.say(Problem.describe(e));
    }
  }

  private void read(Incident.Period wanted) {
    period = wanted;
    view.say("Reading the log…");
    reader.submit(_ -> bench.console().exports().review(wanted), view::show);
  }

  private void export() {
    Incident.Period shown = period;
    if (shown == null) {
      return;
    }
    var filter = new AuditFilter(List.of(), List.of(), "", "", "", shown.since(), shown.until());
    var sheet = new ExportSheet(bench, "Export " + shown.title());
    sheet.offer(
        "A page that opens offline and prints well",
        "review.html",
        (exports, file) -> exports.review(shown, file));
    sheet.offer(
        "Markdown, for the post-mortem",
        "review.md",
        (exports, file) -> exports.review(shown, file));
    sheet.offer(
        "Decisions and totals, for finance",
        "decisions.csv",
        (exports, file) -> Csv.save(file, exports.finance(filter)));
    sheet.offer(
        "The whole chain, to verify with no database",
        "chain.jsonl",
        (exports, file) -> Exports.write(file, exports::chain));
    sheet.open();
  }
}
