package dev.nixie.ui;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.console.Watch;
import dev.nixie.ui.audit.LogSetup;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Tone;
import dev.nixie.ui.kit.Workbench;
import dev.nixie.ui.setup.PasswordSheet;
import dev.nixie.wording.Times;
import java.util.List;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// What keeps Nixie from seeing or acting, with the way forward.
final class Banners extends VBox {
  private final Workbench bench;
  private final LogSetup setup;
  private List<String> shown = List.of();

  Banners(Workbench bench) {
    this.bench = bench;
    this.setup = new LogSetup(bench);
    setId("banners");
    bench.onChange(this::update);
  }

  private void update(Watch.Status status) {
    Stream.of(bench.setup().keychainTrouble())
        .filter(why -> !why.isEmpty())
        .forEach(bench.overlay()::complain);
    List<String> problems =
        status.sources().stream()
            .filter(source -> !source.problem().isEmpty())
            .map(source ->
                source.problem()
                    + (source.scanned() == null
                        ? ""
                        : " What you see is from " + Times.full(source.scanned()) + "."))
            .distinct()
            .toList();
    Access access = status.access();
    String readOnly = access == null ? "" : access.why();
    List<String> now = Stream.concat(problems.stream(), Stream.of(readOnly)).toList();
    if (now.equals(shown)) {
      return;
    }
    shown = now;
    getChildren().clear();
    for (String problem : problems) {
      add(Tone.BAD, problem, remedies(problem));
    }
    if (access != null && !readOnly.isEmpty()) {
      add(
          access.level() == Access.Level.SHRUNK ? Tone.BAD : Tone.WARNING,
          readOnly,
          access.level() == Access.Level.DOWN ? remedies(readOnly) : setup.buttons(access));
    }
  }

  private List<Button> remedies(String problem) {
    return List.of(
        bench.setup().lockedAccounts().stream()
            .filter(account -> problem.contains(account.substring(account.lastIndexOf('@') + 1)))
            .findFirst()
            .map(account ->
                Parts.button(
                    "unlock",
                    "Type the password…",
                    () -> PasswordSheet.open(bench, account),
                    Styles.SMALL,
                    Styles.ACCENT))
            .orElseGet(
                () -> Parts.button("retry", "Try now", bench.watch()::refresh, Styles.SMALL)));
  }

  private void add(Tone tone, String text, List<Button> buttons) {
    getChildren().add(banner(tone, text, buttons));
  }

  static HBox banner(Tone tone, String text, List<Button> buttons) {
    HBox banner = Parts.row(8, Parts.wide(tone.line(text)));
    banner.getChildren().addAll(buttons);
    ((HBox) banner.getChildren().getFirst()).setAlignment(Pos.CENTER_LEFT);
    return tone.on(Parts.styled(banner, "banner"));
  }
}
