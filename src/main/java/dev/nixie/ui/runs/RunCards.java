package dev.nixie.ui.runs;

import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.console.RunDesk;
import dev.nixie.console.RunView;
import dev.nixie.letter.LetterRef;
import dev.nixie.triage.Selection;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Times;
import dev.nixie.wording.Words;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// The lists under a run's chart: what died again, was refused or was left out, and its history.
final class RunCards extends VBox {

  private final RunDesk desk;
  private final Consumer<Selection> showLetters;
  private final Latest planReader;
  private final Latest deathReader;
  private final ListCard deaths = new ListCard("run-deaths");
  private final ListCard refusals = new ListCard("run-refusals");
  private final ListCard leftOut = new ListCard("run-left-out");
  private final ListCard history = new ListCard("run-history");
  private @Nullable RunView shown;

  RunCards(Workbench bench, Consumer<Selection> showLetters) {
    super(12);
    this.desk = bench.console().runs();
    this.showLetters = showLetters;
    this.planReader = bench.worker();
    this.deathReader = bench.worker();
    getChildren().addAll(deaths, refusals, leftOut, history);
  }

  void show(RunView now) {
    RunRecord run = now.record();
    RunView before = shown != null && shown.record().id() == run.id() ? shown : null;
    shown = now;
    if (before == null) {
      Stream.of(deaths, refusals, leftOut, history).forEach(ListCard::reset);
    }
    if (before == null || before.tally().diedAgain() != now.tally().diedAgain()) {
      deathReader.submit(_ -> desk.deaths(run.id()), causes -> list(deaths, "Died again", causes));
    }
    if (before == null || !before.gauge().refusals().equals(now.gauge().refusals())) {
      refusals.show(
          "Refused: " + Words.number(now.tally().refused()),
          now.gauge().refusals().entrySet(),
          why -> counted(why.getValue(), why.getKey()));
    }
    if (before == null || before.events().size() != now.events().size()) {
      history.show(
          "History",
          now.events().reversed().stream().filter(line -> line.seq() != run.id()).toList(),
          RunCards::event);
      planReader.submit(
          _ -> desk.leftOut(run), causes -> list(leftOut, "Left out of this plan", causes));
    }
  }

  private void list(ListCard card, String heading, Map<String, List<LetterRef>> causes) {
    card.show(
        heading + ": " + Words.number(causes.values().stream().mapToInt(List::size).sum()),
        causes.entrySet(),
        cause -> {
          HBox line = counted(cause.getValue().size(), cause.getKey());
          line.getChildren()
              .add(
                  Parts.button(
                      "show-" + card.getId(),
                      "Show",
                      () -> showLetters.accept(Selection.of(cause.getValue())),
                      "link"));
          return line;
        });
  }

  private static HBox counted(int count, String why) {
    return Parts.row(
        12, Parts.fixed(Words.number(count), "count-column"), Parts.wide(Parts.paragraph(why)));
  }

  private static HBox event(Line line) {
    return Parts.row(
        12,
        Parts.fixed(Times.brief(line.at(), Instant.now()) + " UTC", "muted"),
        Parts.wide(
            Parts.paragraph(
                Words.dotted(
                    line.action().equals(Line.HALT) ? "" : Words.capitalised(line.what()),
                    line.body().note()))));
  }
}
