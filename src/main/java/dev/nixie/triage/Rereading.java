package dev.nixie.triage;

import dev.nixie.letter.Letter;
import dev.nixie.letter.LetterRef;
import dev.nixie.source.Hold;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Reads the contents of a board's rows from their sources.
final class Rereading {
  /// Up to this many letters are read by id. More take a scan.
  private static final int FEW = 5_000;

  private Rereading() {}

  /// @param missing the rows that are still wanted
  /// @param sink gets letters with their contents, and may get others of the board too
  /// @param gone told of each wanted row that has left its source
  /// @param progress told of each letter; returns false to stop
  static void read(
      Board board,
      Supplier<IntStream> missing,
      BiConsumer<Integer, Letter> sink,
      IntConsumer gone,
      BooleanSupplier progress) {
    for (Origin origin : board.shapes.stream().map(Shape::origin).distinct().toList()) {
      Supplier<IntStream> here =
          () -> missing.get().filter(row -> board.shape(row).origin().equals(origin));
      Predicate<Letter> take =
          letter -> {
            int row = board.find(new LetterRef(origin.name(), letter.id()));
            if (row >= 0 && letter.contents() != null) {
              sink.accept(row, letter);
            }
            return progress.getAsBoolean();
          };
      if (here.get().skip(FEW).findAny().isPresent()
          && !origin.source().scan("", true, take).complete()) {
        return;
      }
      try (Hold hold =
          origin
              .source()
              .hold(here.get().mapToObj(row -> board.columns.text(row, Page.Text.ID)).toList())) {
        for (List<Letter> some = hold.next(); !some.isEmpty(); some = hold.next()) {
          if (!some.stream().allMatch(take)) {
            return;
          }
        }
      }
      IntStream.of(here.get().toArray()).forEach(gone);
    }
  }
}
