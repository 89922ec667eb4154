package dev.nixie.ui;

import static java.util.Objects.requireNonNull;

import dev.nixie.audit.Verification;
import dev.nixie.console.Watch;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.runs.RunsModel;
import dev.nixie.ui.setup.DoctorLink;
import dev.nixie.wording.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.controlsfx.control.StatusBar;

/// How each source is doing, how fresh the picture is, and whether the chain verifies.
final class StatusLine extends StatusBar {
  private static final String HINT = "F5 scans now";

  private final Map<String, Label> lamps = new HashMap<>();
  private final Label scanned = Parts.label("", "muted");
  private final Label chain = Parts.label("", "toned");

  StatusLine(Workbench bench, RunsModel runs) {
    setId("status");
    setText("");
    HBox left = Parts.row(20);
    for (String source : bench.console().sources()) {
      Label lamp = Parts.label("", "toned");
      lamps.put(source, lamp);
      left.getChildren().add(Parts.row(6, lamp, Parts.label(source, "muted")));
    }
    left.getChildren().addAll(scanned, chain, new DoctorLink(bench));
    getLeftItems().add(left);
    Label right = Parts.label(HINT, "muted");
    getRightItems().add(Parts.row(0, right));
    runs.onChange(now ->
        right.setText(
            now.live() == null
                ? HINT
                : "Run " + now.live().record().id() + ": " + now.live().counts()));
    bench.onChange(this::update);
  }

  private void update(Watch.Status status) {
    for (Watch.Health source : status.sources()) {
      Tone tone =
          !source.problem().isEmpty() ? Tone.BAD : source.scanned() == null ? Tone.BUSY : Tone.GOOD;
      tone.on(requireNonNull(lamps.get(source.source()))).setText(tone == Tone.BAD ? "✕" : "●");
    }
    scanned.setText(
        status.isLoading()
            ? "Scanning…"
            : status.sources().stream()
                .flatMap(source -> Stream.ofNullable(source.scanned()))
                .min(Comparator.naturalOrder())
                .map(oldest -> Duration.between(oldest, Instant.now()))
                .map(age ->
                    age.toSeconds() < 1
                        ? "Scanned just now"
                        : "Scanned " + Times.span(age) + " ago")
                .orElse("Not scanned"));
    Verification verified = status.chain();
    boolean readable = status.access() != null && status.access().canRead();
    chain.setText(
        verified != null ? verified.summary() : readable ? "Verifying the audit chain…" : "");
    (verified == null || verified.isSound() ? Tone.PLAIN : Tone.BAD).on(chain);
  }
}
