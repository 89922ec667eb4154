package dev.nixie.triage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.nixie.letter.Facts;
import dev.nixie.letter.Header;
import dev.nixie.letter.Letter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;

/// Finds text in ids, keys, reasons and payloads, whatever its case.
///
/// Payloads are read when a search first needs them, kept in memory up to a budget, and never
/// written to disk. Those beyond the budget are read from their source again for each new text.
final class PayloadSearch {
  private static final long BUDGET = Math.min(600L << 20, Runtime.getRuntime().maxMemory() / 4);

  /// The index needs that room as it grows, so that nothing is kept from this many rows on.
  private static final int CROWDED = 10_000_000;

  private static final int BYTES_PER_FREE_ROW = 70;

  private static final int BLOCK = 1 << 18;
  private static final long EACH = 0x0101_0101_0101_0101L;

  /// Many letters' folded text end to end, so that one vectorised `indexOf` searches them all.
  private record Block(String text, IntList rows, IntList ends) {}

  private final List<Block> blocks = new ArrayList<>();
  private final StringBuilder open = new StringBuilder();
  private final IntArrayList openRows = new IntArrayList();
  private final IntArrayList openEnds = new IntArrayList();
  private final BitSet kept = new BitSet();
  private long keptBytes;

  /// What is known for the last text. Rows never change, so it stays true across refreshes.
  private String sought = "";

  private String needle = "";

  private final BitSet found = new BitSet();
  private final BitSet covered = new BitSet();
  private final BitSet factsSearched = new BitSet();

  /// Leaves in `rows` those that match, and returns how many more still might.
  synchronized int narrow(Board board, BitSet rows, String text) {
    BitSet unknown = unknown(rows, text);
    unknown.andNot(factsSearched);
    factsSearched.or(unknown);
    unknown.stream().filter(row -> fold(facts(board, row)).contains(needle)).forEach(found::set);
    int uncovered = unknown(rows, text).cardinality();
    rows.and(found);
    return uncovered;
  }

  /// Reads the payloads of those `rows` about which nothing is known yet.
  void stream(Board board, BitSet rows, String text, BooleanSupplier progress) {
    Rereading.read(
        board,
        () -> unknown(rows, text).stream(),
        (row, letter) -> keep(board, row, searchable(board.shape(row).origin(), letter), text),
        row -> coverGone(board, row, text),
        progress);
  }

  private synchronized BitSet unknown(BitSet rows, String text) {
    lookFor(text);
    var unknown = (BitSet) rows.clone();
    unknown.andNot(covered);
    unknown.andNot(found);
    return unknown;
  }

  /// Tests a letter that a scan has just brought, for a command that searches once and keeps
  /// nothing.
  synchronized void test(int row, Origin origin, Letter letter, String text) {
    if (letter.contents() != null) {
      lookFor(text);
      covered.set(row);
      found.set(row, searchable(origin, letter).contains(needle));
    }
  }

  private static String searchable(Origin origin, Letter letter) {
    Facts facts = letter.facts();
    var all =
        new StringJoiner("\n")
            .add(letter.id())
            .add(facts.key())
            .add(facts.recipient())
            .add(facts.reasonOrNone());
    all.add(requireNonNull(letter.contents()).error())
        .add(origin.rules().searchable(letter.payload()));
    for (Header header : letter.envelope().headers()) {
      all.add(header.text());
    }
    return fold(all.toString());
  }

  /// It has left its source, so its facts are all that there is to search. Should it come back, it
  /// is a new row, unless it is a queue's message that has only not been read.
  private synchronized void coverGone(Board board, int row, String text) {
    String facts = fold(facts(board, row));
    if (board.shape(row).origin().source().browser().isEmpty()) {
      keep(board, row, facts, text);
    } else if (text.equals(sought) && !covered.get(row)) {
      covered.set(row);
      found.set(row, facts.contains(needle));
    }
  }

  private synchronized void keep(Board board, int row, String folded, String text) {
    long room = Math.min(BUDGET, (long) (CROWDED - board.size()) * BYTES_PER_FREE_ROW);
    boolean keeping = !kept.get(row) && keptBytes + folded.length() <= room;
    // A search for an older text may still be running. What it reads is of use only if kept.
    if (keeping || text.equals(sought)) {
      covered.set(row);
      found.set(row, folded.contains(needle));
    }
    if (keeping) {
      kept.set(row);
      keptBytes += folded.length();
      openRows.add(row);
      openEnds.add(open.append(folded).append('\0').length());
      if (open.length() >= BLOCK) {
        seal();
      }
    }
  }

  private void lookFor(String text) {
    if (text.equals(sought)) {
      return;
    }
    sought = text;
    needle = fold(text);
    seal();
    found.clear();
    factsSearched.clear();
    covered.clear();
    covered.or(kept);
    blocks.parallelStream().map(this::matches).toList().forEach(rows -> rows.forEach(found::set));
  }

  private IntList matches(Block block) {
    var rows = new IntArrayList();
    int letter = 0;
    for (int at = block.text().indexOf(needle); at >= 0; ) {
      while (block.ends().getInt(letter) <= at) {
        letter++;
      }
      rows.add(block.rows().getInt(letter));
      at = block.text().indexOf(needle, block.ends().getInt(letter));
    }
    return rows;
  }

  private void seal() {
    if (!openRows.isEmpty()) {
      blocks.add(new Block(open.toString(), openRows.clone(), openEnds.clone()));
      open.setLength(0);
      openRows.clear();
      openEnds.clear();
    }
  }

  private static String facts(Board board, int row) {
    Columns columns = board.columns;
    return columns.text(row, Page.Text.ID)
        + '\n'
        + columns.text(row, Page.Text.KEY)
        + '\n'
        + columns.text(row, Page.Text.RECIPIENT)
        + '\n'
        + columns.reason(row, board.shape(row))
        + '\n';
  }

  /// Lower case, as one character per byte of UTF-8, so that every block stays a compact string.
  private static String fold(String text) {
    byte[] plain = text.getBytes(UTF_8);
    ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(plain, plain.length + Long.BYTES));
    for (int at = 0; at < plain.length; at += Long.BYTES) {
      long word = words.getLong(at);
      if ((word & (EACH << 7)) != 0) {
        return new String(text.toLowerCase(Locale.ROOT).getBytes(UTF_8), ISO_8859_1);
      }
      // Eight ASCII characters at once. The top bit of each says whether it lies from A to Z.
      long capitals = (word + EACH * (0x80 - 'A')) & ~(word + EACH * (0x7f - 'Z')) & (EACH << 7);
      words.putLong(at, word | (capitals >>> 2));
    }
    return new String(words.array(), 0, plain.length, ISO_8859_1);
  }
}
