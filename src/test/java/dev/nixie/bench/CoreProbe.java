package dev.nixie.bench;

import dev.nixie.app.HeapKeeper;
import dev.nixie.app.Wiring;
import dev.nixie.console.Console;
import dev.nixie.triage.Board;
import dev.nixie.triage.Field;
import dev.nixie.triage.Listing;
import dev.nixie.triage.Row;
import dev.nixie.triage.Selection;
import dev.nixie.triage.Sort;
import dev.nixie.wording.Words;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Times the core in a new JVM, and prints `name=value` lines. It takes a profile, and what stands
/// before a number in the payloads.
final class CoreProbe {
  private static final Selection ALL = Selection.UNHANDLED;

  private CoreProbe() {}

  public static void main(String[] arguments) throws IOException {
    HeapKeeper.start();
    try (Console console = new Wiring(System.getenv()).open(arguments[0])) {
      say("index", Timed.millis(() -> console.readAll(ALL)));
      Board board = console.board();
      repeat("group", () -> board.select(ALL).groups(Field.REASON, Instant.now()));
      for (Sort.Column column :
          List.of(Sort.Column.TIME, Sort.Column.KEY, Sort.Column.RECIPIENT, Sort.Column.AMOUNT)) {
        Runnable sort = () -> page(board.select(ALL).sorted(new Sort(column, false)), 0);
        say("prepare " + Words.name(column), Timed.millis(sort));
        repeat("sort " + Words.name(column), sort);
      }
      repeat(
          "page",
          () -> {
            Listing listing = board.select(ALL).sorted(Sort.OLDEST_FIRST);
            page(listing, listing.size() / 2);
          });
      board.prepareOrders();
      console.readAll(ALL);
      say("memory", Timed.memory("VmHWM"));
      var customer = new AtomicInteger(42_424);
      Runnable search =
          () -> {
            Selection wanted = ALL.searching(arguments[1] + customer.getAndIncrement());
            board.searchSources(wanted, () -> true);
            board.select(wanted).sorted(Sort.OLDEST_FIRST);
          };
      say("first search", Timed.millis(search));
      say("search", Figures.medianIfQuick(() -> Timed.millis(search)));
      say("memory with payloads", Timed.memory("VmHWM"));
    }
  }

  private static void page(Listing listing, int from) {
    listing.subList(from, Math.min(listing.size(), from + 50)).forEach(Row::amountText);
  }

  private static void repeat(String name, Runnable work) {
    say(name, Figures.median(5, () -> Timed.millis(work)));
  }

  static void say(String name, double value) {
    System.out.println(name + "=" + value);
  }
}
