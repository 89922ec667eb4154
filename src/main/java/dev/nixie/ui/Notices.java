package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Notice;
import dev.nixie.recovery.Advance;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.NoteSheet;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/// What there is to know about the sources as wholes. Each stays until it is dismissed.
final class Notices extends VBox {
  private static final int SHOWN = 2;

  private final Workbench bench;
  private final Latest worker;
  private final Set<String> dismissed = new HashSet<>();
  private List<Notice> all = List.of();

  Notices(Workbench bench) {
    this.bench = bench;
    this.worker = bench.worker();
    setId("notices");
    bench.onChange(status -> {
      List<Notice> now =
          status.sources().stream()
              .flatMap(source -> source.notices().stream())
              .filter(notice -> notice.queue() == null)
              .toList();
      if (!now.stream()
          .map(Notice::text)
          .toList()
          .equals(all.stream().map(Notice::text).toList())) {
        all = now;
        show();
      }
    });
  }

  private void show() {
    List<Notice> waiting =
        all.stream()
            .filter(one -> !dismissed.contains(gist(one)))
            .sorted(Comparator.comparing(one -> one.advance() == null))
            .toList();
    getChildren().clear();
    for (Notice notice : waiting.subList(0, Math.min(SHOWN, waiting.size()))) {
      var buttons = new ArrayList<Button>();
      Advance advance = notice.advance();
      if (advance != null) {
        buttons.add(Parts.button("advance", "Advance it…", () -> ask(advance), Styles.SMALL));
      }
      boolean more = waiting.size() > SHOWN && getChildren().size() == SHOWN - 1;
      buttons.add(
          Parts.button(
              "dismiss-notice",
              more ? "Next of " + (waiting.size() - SHOWN) + " more" : "Dismiss",
              () -> dismiss(notice),
              Styles.SMALL,
              Styles.FLAT));
      getChildren().add(Banners.banner(Tone.WARNING, notice.text(), buttons));
    }
  }

  private void dismiss(Notice notice) {
    dismissed.add(gist(notice));
    show();
  }

  /// A count that moves does not bring a dismissed notice back.
  private static String gist(Notice notice) {
    return notice.text().replaceAll(" [\\d,]+", "");
  }

  private void ask(Advance advance) {
    String text =
        advance.sentence()
            + " It is moved only past letters that were revived, skipped or settled, and never back.";
    new NoteSheet(
            bench.overlay(),
            "Advance the replayer",
            text,
            "Advance",
            "Why? The review will read this",
            note -> advance(advance, note))
        .open();
  }

  private void advance(Advance advance, String note) {
    worker.submit(
        _ -> {
          bench.console().advance(advance, note);
          return advance.backlog().passable();
        },
        passed -> {
          bench.overlay().tell("The replayer was advanced past " + Words.letters(passed) + ".");
          bench.watch().refresh();
        });
  }
}
