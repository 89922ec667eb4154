package dev.nixie.ui.inspect;

import dev.nixie.audit.Access;
import dev.nixie.letter.Totals;
import dev.nixie.recovery.Request;
import dev.nixie.triage.Row;
import dev.nixie.triage.State;
import dev.nixie.ui.act.ActionFlow;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Separator;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/// Several letters at once: what they come to, and their actions.
final class ManyPane extends VBox {
  private record Summary(Totals amounts, Map<State, Integer> states, Map<String, Integer> reasons) {
    static Summary of(List<Row> rows, BooleanSupplier wanted) {
      Totals amounts = Totals.NONE;
      var states = new EnumMap<State, Integer>(State.class);
      var reasons = new TreeMap<String, Integer>();
      for (int i = 0; i < rows.size() && wanted.getAsBoolean(); i++) {
        Row row = rows.get(i);
        amounts = amounts.plus(row.amount());
        states.merge(row.state(), 1, Integer::sum);
        reasons.merge(row.facts().reasonOrNone(), 1, Integer::sum);
      }
      return new Summary(amounts, states, reasons);
    }
  }

  private static final int REASONS_SHOWN = 12;

  private final Label title = Parts.label("", "title");
  private final Label stake = Parts.paragraph("", "muted");
  private final VBox counts = new VBox(8);
  private final ActionBar bar;
  private final Latest worker;
  private final Workbench bench;
  private List<Row> rows = List.of();

  ManyPane(Workbench bench, ActionFlow flow, Node keyArea) {
    super(14);
    this.bench = bench;
    this.worker = bench.worker();
    this.bar =
        new ActionBar(action -> flow.start(Request.of(action), rows, () -> {}), new Region());
    title.setId("many-title");
    getChildren().addAll(new VBox(2, title, stake), Parts.tall(Parts.scrolling(counts)), bar);
    bar.listen(keyArea, this::isVisible);
  }

  void show(List<Row> picked) {
    rows = picked;
    title.setText(Words.letters(picked.size()) + " selected");
    worker.submit(wanted -> Summary.of(picked, wanted), this::summarise);
  }

  private void summarise(Summary summary) {
    stake.setText(
        summary.amounts().byUnit().isEmpty() ? "" : Parts.safe(summary.amounts() + " at stake"));
    counts.getChildren().setAll(Parts.label("REASONS", "heading"));
    summary.reasons().entrySet().stream()
        .limit(REASONS_SHOWN)
        .forEach(reason ->
            count(Parts.label(Words.unqualified(reason.getKey()), "mono"), reason.getValue()));
    counts.getChildren().addAll(new Separator(), Parts.label("STATES", "heading"));
    summary.states().forEach((state, n) -> count(Parts.label(Words.capitalised(state.label())), n));
    Access access = bench.watch().status().access();
    bar.clear();
    Offers.forMany(bar, summary.states().keySet(), access == null ? "" : access.why());
  }

  private void count(Label what, int letters) {
    counts
        .getChildren()
        .add(Parts.row(8, what, Parts.gap(), Parts.fixed(Words.number(letters), "muted")));
  }
}
