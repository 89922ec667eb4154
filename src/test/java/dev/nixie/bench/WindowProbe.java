package dev.nixie.bench;

import static java.util.stream.Collectors.joining;

import dev.nixie.app.HeapKeeper;
import dev.nixie.app.Wiring;
import dev.nixie.console.Console;
import dev.nixie.letter.Action;
import dev.nixie.recovery.Request;
import dev.nixie.recovery.pace.Pace;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.ui.Desktop;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.logging.LogManager;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/// Times the real window in a new JVM, from a gesture until its result has been laid out.
final class WindowProbe {
  private static Scene scene;

  private WindowProbe() {}

  public static void main(String[] arguments) throws Exception {
    Console console = open(arguments[0]);
    until(() -> !table().getItems().isEmpty());
    CoreProbe.say("first", ManagementFactory.getRuntimeMXBean().getUptime());
    Frames.during("the first scan", () -> until(() -> !text("#summary").contains("counting")));
    CoreProbe.say("complete", ManagementFactory.getRuntimeMXBean().getUptime());
    console.board().prepareOrders();
    Frames.during("gestures", WindowProbe::gestures);
    timed(
        () -> choose("STORE.FAILURE"),
        () -> text("#revive").equals("Revive") && text("#advice").contains("store"));
    CoreProbe.say(
        "revive",
        timed(() -> ((Button) scene.lookup("#revive")).fire(), () -> firstRow().contains("sent")));
    CoreProbe.say("memory", Timed.memory("VmHWM"));
    var customer = new AtomicInteger(42_424);
    DoubleSupplier search = () -> search(arguments[1] + customer.getAndIncrement());
    search.getAsDouble();
    CoreProbe.say("search", Figures.medianIfQuick(search));
    CoreProbe.say("memory with payloads", Timed.memory("VmHWM"));

    Request revive =
        Request.of(Action.REVIVE)
            .withPace(new Pace(Double.POSITIVE_INFINITY, 0, true, false))
            .withExtent(20_000, null);
    List<Row> rows =
        console
            .board()
            .select(Selection.UNHANDLED.withReason("STORE.FAILURE"))
            .sorted(Sort.OLDEST_FIRST);
    Frames.during(
        "a run", () -> console.run(console.plan(revive, rows, () -> true), _ -> {}).execute());
    System.exit(0);
  }

  private static void gestures() {
    var turn = new AtomicInteger();
    CoreProbe.say(
        "group",
        gesture(
            () -> choose(turn.getAndIncrement() % 2 == 0 ? "PROVIDER.FAILURE" : "STORE.FAILURE"),
            () -> text("#summary")));
    CoreProbe.say("sort", gesture(WindowProbe::sortByAmount, WindowProbe::firstRow));
    CoreProbe.say(
        "end",
        gesture(
            () ->
                table()
                    .scrollTo(turn.getAndIncrement() % 2 == 0 ? 0 : table().getItems().size() - 1),
            WindowProbe::firstRow));
  }

  /// From all the letters to those that match, and back.
  private static double search(String text) {
    TextField field =
        CompletableFuture.supplyAsync(() -> (TextField) scene.lookup("#search"), Platform::runLater)
            .join();
    BooleanSupplier searching =
        () ->
            scene.getRoot().lookupAll(".entry-title").stream()
                .anyMatch(title -> "All matches".equals(((Labeled) title).getText()));
    double took =
        timed(
            () -> field.setText(text),
            () -> searching.getAsBoolean() && !text("#summary").contains("searched"));
    timed(field::clear, () -> !searching.getAsBoolean());
    return took;
  }

  static void press(KeyCode key) {
    Platform.runLater(() ->
        table()
            .fireEvent(
                new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false)));
  }

  /// Opens the window in the order in which the program does.
  static Console open(String profile) {
    LogManager.getLogManager().reset();
    Desktop.prepare();
    HeapKeeper.start();
    var wiring = new Wiring(System.getenv());
    Console console = wiring.open(profile);
    var shown = new CompletableFuture<Scene>();
    Thread.ofPlatform()
        .start(() ->
            Desktop.show(
                wiring, Path.of(profile), console, stage -> shown.complete(stage.getScene())));
    scene = shown.join();
    return console;
  }

  /// The median time until what is `seen` has changed.
  private static double gesture(Runnable gesture, Supplier<String> seen) {
    return Figures.median(
        9,
        () -> {
          // As a person would, it lets the last gesture come to rest.
          LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
          String before = CompletableFuture.supplyAsync(seen, Platform::runLater).join();
          return timed(gesture, () -> !seen.get().equals(before));
        });
  }

  private static double timed(Runnable gesture, BooleanSupplier done) {
    return Timed.millis(() -> {
      Platform.runLater(gesture);
      until(done);
    });
  }

  /// Checks after each layout pass.
  private static void until(BooleanSupplier done) {
    var met = new CompletableFuture<Boolean>();
    Runnable check =
        () -> {
          if (done.getAsBoolean()) {
            met.complete(true);
          } else {
            Platform.requestNextPulse();
          }
        };
    Platform.runLater(() -> {
      scene.addPostLayoutPulseListener(check);
      Platform.requestNextPulse();
    });
    met.orTimeout(5, TimeUnit.MINUTES).join();
    Platform.runLater(() -> scene.removePostLayoutPulseListener(check));
  }

  private static void choose(String title) {
    ListView<?> groups = (ListView<?>) scene.lookup("#groups");
    groups.lookupAll(".list-cell").stream()
        .map(cell -> (ListCell<?>) cell)
        .filter(cell -> !cell.isEmpty() && cell.getAccessibleText().startsWith(title))
        .forEach(cell -> groups.getSelectionModel().select(cell.getIndex()));
  }

  private static void sortByAmount() {
    TableView<Object> table = table();
    TableColumn<Object, ?> amount =
        table.getColumns().stream()
            .filter(column -> column.getId().equals("column-amount"))
            .findFirst()
            .orElseThrow();
    boolean ascending =
        table.getSortOrder().contains(amount)
            && amount.getSortType() == TableColumn.SortType.ASCENDING;
    amount.setSortType(
        ascending ? TableColumn.SortType.DESCENDING : TableColumn.SortType.ASCENDING);
    table.getSortOrder().setAll(List.of(amount));
  }

  private static String firstRow() {
    Node row = ((VirtualFlow<?>) table().lookup(".virtual-flow")).getFirstVisibleCell();
    return row.lookupAll(".table-cell").stream()
        .map(cell -> ((Labeled) cell).getText())
        .filter(Objects::nonNull)
        .sorted()
        .collect(joining(" "));
  }

  @SuppressWarnings("unchecked")
  private static TableView<Object> table() {
    return (TableView<Object>) scene.lookup("#letters");
  }

  private static String text(String selector) {
    return scene.lookup(selector) instanceof Labeled label ? label.getText() : "";
  }
}
