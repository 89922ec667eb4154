package dev.nixie.ui.setup;

import atlantafx.base.theme.Styles;
import dev.nixie.source.Finding;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/// Runs the doctor when a profile opens, says its verdict in the status line, and opens its
/// findings.
public final class DoctorLink extends Button {
  private final Workbench bench;
  private final Latest worker;
  private final VBox body = new VBox(8);

  public DoctorLink(Workbench bench) {
    this.bench = bench;
    this.worker = bench.worker();
    setId("doctor");
    getStyleClass().add("link");
    body.setId("doctor-findings");
    setOnAction(_ -> open());
    var known = new AtomicReference<List<Object>>(List.of());
    bench.onChange(status -> {
      // After the first scan, which it would slow, and again whenever a verdict may have
      // changed.
      List<Object> now =
          List.of(
              status.access() == null ? "" : status.access().level(),
              status.sources().stream().map(source -> source.problem().isEmpty()).toList());
      if (!status.isLoading() && !now.equals(known.getAndSet(now))) {
        examine();
      }
    });
  }

  private void examine() {
    // It is slowest when a server is down, and the last verdict must not stand meanwhile.
    setText("Doctor: checking…");
    worker.submit(
        _ -> bench.console().doctor().examine(),
        findings -> {
          List<Finding> bad =
              findings.values().stream()
                  .flatMap(List::stream)
                  .filter(one -> one.level() != Finding.Level.FINE)
                  .toList();
          setText(
              bad.isEmpty()
                  ? "Doctor: all is well"
                  : "Doctor: " + Words.count(bad.size(), "finding"));
          body.getChildren().clear();
          findings.forEach((subject, some) -> {
            body.getChildren().add(Parts.label(subject, "strong"));
            some.forEach(this::add);
          });
        });
  }

  private void add(Finding finding) {
    Tone tone =
        switch (finding.level()) {
          case FINE -> Tone.GOOD;
          case WARNING -> Tone.WARNING;
          case FAILURE -> Tone.BAD;
        };
    body.getChildren().add(tone.line(finding.text()));
    if (!finding.sql().isEmpty()) {
      var lines = new VBox();
      finding
          .sql()
          .lines()
          .limit(6)
          .forEach(line -> lines.getChildren().add(Parts.paragraph(line, "mono", "small")));
      Button copy = Parts.button("copy-fix", "Copy", () -> Parts.copy(finding.sql()), Styles.SMALL);
      body.getChildren()
          .add(
              Parts.styled(
                  Parts.row(8, Parts.wide(Parts.styled(lines, "diff")), copy), "history-detail"));
    }
  }

  private void open() {
    Overlay overlay = bench.overlay();
    var sheet =
        new VBox(
            12,
            Parts.label("Doctor", "title"),
            Parts.scrolling(body, 460),
            Parts.row(
                8,
                Parts.gap(),
                Parts.button("doctor-again", "Check again", this::examine),
                Parts.button("doctor-close", "Close", overlay::closeSheet)));
    Parts.onKey(sheet, "Esc", overlay::closeSheet);
    overlay.open(sheet, 760);
    examine();
  }
}
