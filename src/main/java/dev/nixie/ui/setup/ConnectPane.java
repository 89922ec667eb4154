package dev.nixie.ui.setup;

import atlantafx.base.theme.Styles;
import dev.nixie.console.Setup;
import dev.nixie.discovery.ServerKind;
import dev.nixie.discovery.Survey;
import dev.nixie.ui.kit.Latest;
import dev.nixie.ui.kit.Overlay;
import dev.nixie.ui.kit.Parts;
import dev.nixie.ui.kit.Sheets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/// Takes pasted addresses, shows what was found at each, and saves the chosen ones as a profile.
final class ConnectPane extends VBox {
  private final Setup setup;
  private final Overlay overlay;
  private final Consumer<Path> open;
  private final TextField address =
      Parts.field("address", "postgresql://you@db.example.com/economy, or broker.example.com:9092");
  private final PasswordField password = new PasswordField();
  private final TextField ssh = Parts.field("ssh", "None");
  private final TextField properties =
      Parts.field("properties", "client.properties, for TLS or SASL");
  private final TextField awsProfile =
      Parts.field("aws-profile", "The same as the aws command uses");
  private final TextField authority =
      Parts.field("ca", "Certificates to trust, if not the usual ones");
  private final CheckBox keychain = new CheckBox("Keep the password in this computer's keychain");
  private final Button connect = Parts.button("connect", "Connect", this::connect, Styles.ACCENT);
  private final Label problem = Sheets.problem("connect-problem");
  private final VBox servers = new VBox(10);
  private final TextField name = Parts.field("profile-name", "A name for this profile");
  private final CheckBox production = new CheckBox("Production");
  private final Button save =
      Parts.button("save-profile", "Save and open", this::save, Styles.ACCENT);
  private final Label hint = Parts.paragraph("", "muted", "small");
  private final VBox footer = new VBox(6, hint, Parts.row(12, Parts.wide(name), production, save));
  private final Latest worker = new Latest(this::failed);

  ConnectPane(Setup setup, Overlay overlay, Consumer<Path> open) {
    super(12);
    this.setup = setup;
    this.overlay = overlay;
    this.open = open;
    getStyleClass().add("connect");
    password.setId("password");

    production.setId("production");
    production.setSelected(true);
    servers.setId("servers");
    servers
        .getChildren()
        .add(
            Parts.paragraph(
                "It finds inboxes, outboxes, UndoLog, Oban, River and pg-boss tables, and dead-letter topics, queues and streams. For any other table it proposes a mapping.",
                "muted"));
    Node bastion = Parts.captioned("SSH bastion, as you would give it to ssh", ssh);
    VBox login =
        new VBox(
            8,
            Parts.row(
                8,
                Parts.captioned("Password. It is never written to the profile", password),
                bastion),
            keychain);
    HBox broker = Sheets.path(properties, "");
    HBox trust = Sheets.path(authority, "");
    Node account = Parts.captioned("AWS profile", awsProfile);
    address
        .textProperty()
        .subscribe(text -> {
          ServerKind kind = ServerKind.at(text);
          Parts.show(login, kind == ServerKind.POSTGRES || kind == ServerKind.REDIS);
          Parts.show(bastion, kind == ServerKind.POSTGRES);
          Parts.show(broker, kind == ServerKind.KAFKA && text.matches(".*:\\d+\\s*"));
          Parts.show(trust, text.strip().startsWith("rediss:"));
          Parts.show(account, kind == ServerKind.SQS);
          password.setPromptText(
              kind == ServerKind.REDIS ? "From REDISCLI_AUTH" : "From ~/.pgpass or PGPASSWORD");
        });
    fields().forEach(field -> field.setOnAction(_ -> connect.fire()));
    name.setOnAction(_ -> save.fire());
    Parts.show(footer, false);
    getChildren()
        .addAll(
            new VBox(
                2,
                Parts.label("Connect", "title"),
                Parts.paragraph(
                    "Paste a PostgreSQL or Redis URL, a Kafka broker, or an SQS queue's URL or region. Nixie only looks, until you act.",
                    "muted")),
            Parts.row(8, Parts.wide(address), connect),
            login,
            broker,
            trust,
            account,
            problem,
            Parts.tall(Parts.scrolling(servers)),
            footer);
    Platform.runLater(address::requestFocus);
  }

  private Stream<TextField> fields() {
    return Stream.of(address, password, ssh, properties, awsProfile, authority);
  }

  private void connect() {
    String pasted = address.getText();
    String typed = password.getText();
    Map<String, String> options =
        Map.of(
            "ssh",
            ssh.getText().strip(),
            "properties",
            properties.getText().strip(),
            "aws-profile",
            awsProfile.getText().strip(),
            "ca",
            authority.getText().strip());
    setup.keepPasswords(keychain.isSelected());
    Sheets.say(problem, "");
    busy(true);
    worker.submit(_ -> setup.survey(pasted, options, typed), this::found);
  }

  private void found(Survey server) {
    busy(false);
    Sheets.say(problem, setup.keychainTrouble());
    servers
        .getChildren()
        .removeIf(node ->
            !(node instanceof ServerCard card)
                || card.server.connection().equals(server.connection()));
    servers.getChildren().add(new ServerCard(server, setup, overlay, this::check));
    fields().forEach(TextField::clear);
    address.setPromptText("Another server for the same profile");
    if (name.getText().isEmpty()) {
      name.setText(server.name());
    }
    Parts.show(footer, true);
    check();
    name.requestFocus();
  }

  private void check() {
    Map<Survey, List<Map<String, Object>>> chosen = chosen();
    boolean none = chosen.values().stream().allMatch(List::isEmpty);
    save.setDisable(none);
    hint.setText(
        none
            ? "Tick a source, or map a table."
            : chosen.keySet().stream().noneMatch(Survey::isDatabase)
                ? "To act, and not only look, connect a PostgreSQL database too. The audit log lives there."
                : "");
  }

  private Map<Survey, List<Map<String, Object>>> chosen() {
    var chosen = new LinkedHashMap<Survey, List<Map<String, Object>>>();
    servers.getChildren().stream()
        .map(ServerCard.class::cast)
        .forEach(card -> chosen.put(card.server, card.chosen()));
    return chosen;
  }

  private void save() {
    Map<Survey, List<Map<String, Object>>> chosen = chosen();
    String called = name.getText();
    boolean live = production.isSelected();
    worker.submit(_ -> setup.create(called, live, chosen), open);
  }

  private void failed(String why) {
    busy(false);
    boolean locked = why.startsWith("The password");
    Sheets.say(problem, locked ? why.replaceFirst(" Put it in .*", " Type it above.") : why);
    if (locked) {
      password.requestFocus();
    }
  }

  private void busy(boolean connecting) {
    connect.setDisable(connecting);
    connect.setText(connecting ? "Looking…" : "Connect");
  }
}
