package dev.nixie.bench;

import static java.util.stream.Collectors.joining;

import dev.nixie.app.HeapKeeper;
import dev.nixie.app.Wiring;
import dev.nixie.console.Console;
import dev.nixie.ui.Shell;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.stage.Stage;

/// Times the real window in a new JVM, from a gesture until its result has been laid out.
final class WindowProbe {
  private static Scene scene;

  private WindowProbe() {}

  public static void main(String[] arguments) throws Exception {
    Console console = new Wiring(System.getenv()).open(arguments[0]);
    HeapKeeper.start();
    var shown = new CompletableFuture<Scene>();
    Platform.startup(
        () -> {
          var stage = new Stage();
          new Shell(new Wiring(System.getenv()), stage).show(console, null);
          stage.show();
          shown.complete(stage.getScene());
        });
    scene = shown.get();
    until(() -> !table().getItems().isEmpty());
    CoreProbe.say("first", ManagementFactory.getRuntimeMXBean().getUptime());
    until(() -> !text("#summary").contains("counting"));
    CoreProbe.say("complete", ManagementFactory.getRuntimeMXBean().getUptime());
    console.board().prepareOrders();

    var turn = new AtomicInteger();
    CoreProbe.say(
        "group",
        gesture(
            () -> choose(turn.getAndIncrement() % 2 == 0 ? "PROVIDER.FAILURE" : "All open letters"),
            () -> text("#summary")));
    CoreProbe.say("sort", gesture(WindowProbe::sortByAmount, WindowProbe::firstRow));
    CoreProbe.say(
        "end",
        gesture(
            () ->
                table()
                    .scrollTo(turn.getAndIncrement() % 2 == 0 ? 0 : table().getItems().size() - 1),
            WindowProbe::firstRow));
    timed(
        () -> choose("STORE.FAILURE"),
        () -> text("#revive").equals("Revive") && text("#advice").contains("store"));
    CoreProbe.say(
        "revive",
        timed(() -> ((Button) scene.lookup("#revive")).fire(), () -> firstRow().contains("sent")));
    CoreProbe.say("memory", Timed.peakMemory());
    System.exit(0);
  }

  /// The median time until what is `seen` has changed.
  private static double gesture(Runnable gesture, Supplier<String> seen) {
    return Figures.median(
        9,
        () -> {
          String before = CompletableFuture.supplyAsync(seen, Platform::runLater).join();
          return timed(gesture, () -> !seen.get().equals(before));
        });
  }

  private static double timed(Runnable gesture, BooleanSupplier done) {
    return Timed.millis(
        () -> {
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
    Platform.runLater(
        () -> {
          scene.addPostLayoutPulseListener(check);
          Platform.requestNextPulse();
        });
    met.orTimeout(2, TimeUnit.MINUTES).join();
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
