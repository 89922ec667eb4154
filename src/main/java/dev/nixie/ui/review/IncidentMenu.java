package dev.nixie.ui.review;

import atlantafx.base.theme.Styles;
import dev.nixie.audit.Access;
import dev.nixie.audit.Head;
import dev.nixie.console.IncidentDesk;
import dev.nixie.review.Incident;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.NoteSheet;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TextField;
import org.jspecify.annotations.Nullable;

/// The open incident, for everyone on this log, and what can be done with it.
public final class IncidentMenu extends MenuButton {
  private final Workbench bench;
  private final Latest reader = new Latest(_ -> {});
  private @Nullable Head head;

  public IncidentMenu(Workbench bench) {
    this.bench = bench;
    setId("incident");
    setMnemonicParsing(false);
    setMaxWidth(300);
    getStyleClass().add(Styles.FLAT);
    show(Optional.empty());
    bench.onChange(status -> {
      Access access = status.access();
      setVisible(access != null && access.canRead());
      if (access != null && access.canRead() && !access.head().equals(head) && !reader.isBusy()) {
        head = access.head();
        reader.submit(_ -> bench.console().incidents().current(), this::show);
      }
    });
  }

  private void show(Optional<Incident> open) {
    String text = open.map(one -> Parts.safe(one.name())).orElse("No incident");
    if (text.equals(getText())) {
      return;
    }
    setText(text);
    IncidentDesk desk = bench.console().incidents();
    getItems().clear();
    if (open.isEmpty()) {
      add(
          "Open an incident…",
          () -> {
            TextField ticket = Parts.field("incident-ticket", "Ticket (optional)");
            new NoteSheet(
                    bench.overlay(),
                    "Open an incident",
                    "Everyone on this log sees it, and actions belong to it until it is closed.",
                    "Open",
                    "What is wrong, in a few words",
                    title -> {
                      String number = ticket.getText();
                      change(() -> desk.open(title, number));
                    })
                .asking(ticket, new SimpleStringProperty(""))
                .open();
          });
      return;
    }
    add(
        "Add a note…",
        () ->
            new NoteSheet(
                    bench.overlay(),
                    "Add a note",
                    "It goes on the incident's timeline.",
                    "Add",
                    "What happened, or what you learnt",
                    note -> change(() -> desk.note(note)))
                .open());
    add(
        "Copy status",
        () ->
            bench
                .worker()
                .submit(
                    _ -> bench.console().exports().review(open.get().period()).status(),
                    status -> {
                      Parts.copy(status);
                      bench.overlay().tell("The status is on the clipboard.");
                    }));
    add(
        "Close the incident…",
        () ->
            new NoteSheet(
                    bench.overlay(),
                    "Close " + text,
                    "Its review ends here.",
                    "Close",
                    "How it ended",
                    note -> change(() -> desk.close(note)))
                .open());
  }

  private void change(Runnable work) {
    bench
        .worker()
        .submit(
            _ -> {
              work.run();
              return true;
            },
            _ -> bench.watch().catchUp());
  }

  private void add(String text, Runnable action) {
    var item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    getItems().add(item);
  }
}
