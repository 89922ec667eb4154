package dev.nixie.ui.setup;

import dev.nixie.console.Console;
import dev.nixie.console.Setup;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Separator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// The saved profiles, the demo, importing, and connecting to something new.
public final class Welcome extends HBox {
  public Welcome(Setup setup, Overlay overlay, Consumer<Path> open, Consumer<Console> show) {
    setId("welcome");
    var saved = new VBox(2);
    saved.setId("saved");
    Button demo = Parts.button("try-demo", "Try the demo", () -> {});
    var starter =
        new Latest(why -> {
          demo.setText("Try the demo");
          setDisable(false);
          overlay.complain(why);
        });
    demo.setOnAction(_ -> {
      demo.setText("Starting its servers…");
      setDisable(true);
      starter.submit(_ -> setup.demo(), show);
    });
    Button adopt =
        Parts.button("import", "Import a profile…", () -> ProfileSheet.adopt(setup, overlay, open));
    Stream.of(demo, adopt).forEach(button -> button.setMaxWidth(Double.MAX_VALUE));
    VBox side =
        new VBox(
            10,
            Parts.label("Nixie", "hero"),
            Parts.paragraph(
                "Empty a dead-letter queue without making the incident worse.", "muted"),
            new Separator(),
            Parts.label("YOUR PROFILES", "heading"),
            Parts.tall(Parts.scrolling(saved)),
            adopt,
            demo);
    getChildren()
        .addAll(
            Parts.styled(side, "welcome-side"), Parts.wide(new ConnectPane(setup, overlay, open)));
    new Latest(overlay::complain)
        .submit(
            _ -> setup.profiles(),
            profiles -> {
              profiles.forEach((name, file) ->
                  saved
                      .getChildren()
                      .add(
                          Parts.button(
                              "open-profile",
                              Parts.safe(name),
                              () -> open.accept(file),
                              "link",
                              "profile")));
              if (profiles.isEmpty()) {
                saved
                    .getChildren()
                    .add(
                        Parts.paragraph(
                            "None yet. Connect to a server, and Nixie makes one.", "muted"));
              }
            });
  }
}
