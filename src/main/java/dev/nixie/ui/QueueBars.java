package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.console.Notice;
import dev.nixie.source.Browser;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Pulse;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.wording.Words;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import javafx.css.PseudoClass;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/// A line for each queue: how much of it has been read, and the button that reads it. Nothing else
/// in the window does, since reading hides messages and raises their receive counts.
final class QueueBars extends VBox {
  private static final String PRICE =
      "Reading hides them for a moment, raises their receive counts, and goes into the log.";

  private final Workbench bench;
  private final Map<String, Bar> bars = new HashMap<>();

  QueueBars(Workbench bench) {
    this.bench = bench;
    setId("queues");
    bench.onChange(status ->
        status.sources().stream()
            .flatMap(source -> source.notices().stream())
            .forEach(notice -> show(notice, status.access())));
  }

  private void show(Notice notice, @Nullable Access access) {
    Notice.Queue queue = notice.queue();
    if (queue != null) {
      bars.computeIfAbsent(queue.source(), Bar::new)
          .show(notice.text(), queue.sight(), access != null && access.canWrite());
    }
  }

  private final class Bar {
    private final String source;
    private final Label sign = Parts.fixed("●", "toned", "sign");
    private final Label text = Parts.paragraph("");
    private final Button read = Parts.button("read-queue", "", this::read, Styles.SMALL);
    private final Button cancel =
        Parts.button("cancel-reading", "Cancel", this::cancel, Styles.SMALL);
    private final HBox line =
        Parts.styled(Parts.row(7, sign, Parts.wide(text), read, cancel), "banner");
    private final Latest worker = new Latest(this::failed);
    private volatile boolean cancelled;

    Bar(String source) {
      this.source = source;
      getChildren().add(line);
    }

    void show(String said, Browser.Sight sight, boolean writable) {
      if (worker.isBusy()) {
        return;
      }
      boolean unread = sight.unread() > 0;
      boolean possible = writable && sight.refusal().isEmpty();
      Parts.show(line, sight.depth() > 0);
      Parts.show(read, possible);
      Parts.show(cancel, false);
      read.setText(unread ? "Read them" : "Read again");
      read.pseudoClassStateChanged(PseudoClass.getPseudoClass("default"), unread);
      say(unread ? Tone.WARNING : Tone.PLAIN, said + (unread && possible ? " " + PRICE : ""));
    }

    private void say(Tone tone, String said) {
      tone.on(line);
      tone.on(sign).setText(tone == Tone.WARNING ? "▲" : "●");
      text.setText(Parts.safe(said));
    }

    private void read() {
      cancelled = false;
      Parts.show(read, false);
      Parts.show(cancel, true);
      say(Tone.BUSY, "Reading " + source + "…");
      var count = new AtomicInteger();
      var pulse =
          new Pulse(() -> {
            if (worker.isBusy()) {
              say(
                  Tone.BUSY,
                  "Reading " + source + ": " + Words.count(count.get(), "message") + " so far…");
            }
          });
      worker.submit(
          _ -> {
            bench
                .console()
                .queues()
                .browse(
                    source,
                    sofar -> {
                      count.set(sofar);
                      pulse.run();
                      return !cancelled;
                    });
            return true;
          },
          _ -> bench.watch().refresh());
    }

    private void cancel() {
      cancelled = true;
    }

    private void failed(String why) {
      bench.overlay().complain(why);
      bench.watch().refresh();
    }
  }
}
