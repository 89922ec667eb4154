package dev.nixie.ui.runs;

import static java.util.Objects.requireNonNull;

import atlantafx.base.controls.ToggleSwitch;
import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.audit.Line;
import dev.nixie.audit.RunRecord;
import dev.nixie.console.Fleet;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.controlsfx.control.Notifications;
import org.jspecify.annotations.Nullable;

/// This window's autopilot switches, the team's containment switch, and word of escalated letters.
final class AutopilotPane extends VBox implements AutoCloseable {
  private final Workbench bench;
  private final Runnable changed;
  private final Map<String, ToggleSwitch> switches = new LinkedHashMap<>();
  private final Map<String, Fleet> fleets = new ConcurrentHashMap<>();
  private final Label status = Parts.paragraph("", "muted", "small");
  private final Button contain = Parts.button("contain", "", this::turnContainment, Styles.SMALL);
  private final Latest escalations = new Latest(_ -> {});
  private boolean contained;

  /// The last entry that needs no notification. Negative until the log has been seen.
  private long told = -1;

  AutopilotPane(Workbench bench, Runnable changed) {
    super(8);
    this.bench = bench;
    this.changed = changed;
    setId("autopilot");
    getChildren().add(Parts.row(8, Parts.label("AUTOPILOT", "heading"), Parts.gap(), contain));
    for (String source : bench.console().sources()) {
      var toggle = new ToggleSwitch();
      toggle.setId("autopilot-" + switches.size());
      toggle.setAccessibleText("Autopilot for " + source);
      toggle.selectedProperty().subscribe((_, on) -> turn(source, toggle, on));
      switches.put(source, toggle);
      getChildren().add(Parts.row(8, Parts.label(source), Parts.gap(), toggle));
    }
    getChildren().add(status);
    bench.onChange(now -> watchEscalations(now.access()));
    setDisable(true);
  }

  void show(RunsModel.Snapshot now) {
    contained = now.contained().isPresent();
    contain.setText(contained ? "Release" : "Contain all");
    List<String> holders =
        now.runs().stream()
            .filter(run -> run.isAutopilot() && run.isLive())
            .map(RunRecord::holder)
            .distinct()
            .toList();
    status.setText(
        Parts.safe(
            now.contained()
                .map(line -> line.sentence() + " No autopilot acts.")
                .orElse(
                    holders.isEmpty()
                        ? "Off. It revives transient letters as they arrive, and no others."
                        : "On, for " + Words.list(holders) + ".")));
    fleets.forEach(
        (source, fleet) -> requireNonNull(switches.get(source)).setSelected(fleet.isOn()));
  }

  @Override
  public void close() {
    fleets.values().forEach(Fleet::switchOff);
    fleets.values().forEach(Fleet::awaitLanding);
  }

  private void turn(String source, ToggleSwitch toggle, boolean on) {
    Fleet running = fleets.remove(source);
    if (running != null) {
      running.switchOff();
    }
    if (on) {
      toggle.setDisable(true);
      new Latest(
              why -> {
                toggle.setDisable(false);
                toggle.setSelected(false);
                bench.overlay().complain(why);
              })
          .submit(
              _ ->
                  bench.console().autopilot(source, policy -> policy, _ -> bench.watch().catchUp()),
              fleet -> {
                toggle.setDisable(false);
                fleets.put(source, fleet);
              });
    }
  }

  private void turnContainment() {
    boolean wanted = !contained;
    bench
        .worker()
        .submit(
            _ -> {
              bench.console().containment().set(wanted, "");
              return wanted;
            },
            _ -> changed.run());
  }

  /// Whoever's autopilot escalates a letter, every open window says so on the desktop.
  private void watchEscalations(@Nullable Access access) {
    setDisable(access == null || !access.canWrite());
    if (access == null
        || !access.canRead()
        || access.head().seq() <= told
        || escalations.isBusy()) {
      return;
    }
    long after = told < 0 ? access.head().seq() : told;
    told = after;
    escalations.submit(
        _ -> bench.console().audit().escalations(after),
        lines -> {
          told = Math.max(access.head().seq(), lines.isEmpty() ? 0 : lines.getLast().seq());
          if (!lines.isEmpty()) {
            Line line = lines.getFirst();
            String what =
                lines.size() == 1 && line.item() != null
                    ? line.item().title()
                    : Words.letters(lines.size());
            Notifications.create()
                .position(Pos.TOP_RIGHT)
                .title("Poisoned, not delayed")
                .text(
                    Parts.safe(
                        what
                            + " in "
                            + line.body().source()
                            + " died again three times. A person must decide."))
                .hideAfter(javafx.util.Duration.minutes(10))
                .showWarning();
          }
        });
  }
}
