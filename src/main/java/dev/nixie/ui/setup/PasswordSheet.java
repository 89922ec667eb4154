package dev.nixie.ui.setup;

import atlantafx.base.theme.Styles;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Workbench;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.VBox;

/// Asks for a password that no file or variable had.
public final class PasswordSheet {
  private PasswordSheet() {}

  public static void open(Workbench bench, String account) {
    Overlay overlay = bench.overlay();
    var password = new PasswordField();
    password.setId("unlock-password");
    Parts.named("Password", password);
    var keychain = new CheckBox("Keep it in this computer's keychain");
    Button go =
        Parts.button(
            "unlock-confirm",
            "Log in",
            () -> {
              bench.setup().keepPasswords(keychain.isSelected());
              bench.setup().unlock(account, password.getText());
              overlay.closeSheet();
              bench.watch().refresh();
            },
            Styles.ACCENT);
    password.setOnAction(_ -> go.fire());
    var sheet =
        new VBox(
            14,
            Parts.paragraph("Password for " + account, "title"),
            password,
            keychain,
            Parts.row(
                8,
                Parts.wide(
                    Parts.paragraph("It is never written to the profile.", "muted", "small")),
                Parts.button("unlock-cancel", "Cancel", overlay::closeSheet),
                go));
    Parts.onKey(sheet, "Esc", overlay::closeSheet);
    overlay.open(sheet);
    password.requestFocus();
  }
}
